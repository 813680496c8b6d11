"""Putting a real command's failure into quarantine, and running the command under `run`."""

import subprocess
from pathlib import Path

SECONDS = 120
JOURNAL = Path("journal")  # each test of a toy project adds its name whenever it runs


def finish(process, stdin=None):
    try:
        output, _ = process.communicate(stdin, timeout=SECONDS)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, output)


def as_a_step(output, status):
    ending = f"##[error]Process completed with exit code {status}.\n" if status else "Post job cleanup.\n"
    return f"##[group]Run make test\nmake test\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n{output}{ending}"


def quarantine_output(cli, output, status=1):
    """Quarantine every cause in a failed step's output, and return their fingerprints."""
    log = as_a_step(output, status)
    cli("ingest", "-", stdin=log)
    found = {each["fingerprint"] for each in cli.json("explain", "-", stdin=log)["findings"] if each["role"] == "cause"}
    for fingerprint in found:
        cli("mark", fingerprint, "quarantined", "--force")
    return found


def quarantine(cli, command):
    """Run a command plainly, quarantine what it fails with, and forget that its tests ran."""
    done = finish(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"))
    JOURNAL.unlink()
    return quarantine_output(cli, done.stdout, done.returncode if done.returncode > 0 else 128 - done.returncode)


def run(cli, command, *options):
    return finish(cli.process("run", *options, "--", *command, stderr=subprocess.STDOUT, encoding="utf-8"))


def visits():
    return sorted(JOURNAL.read_text(encoding="utf-8").split())


def last_line(done):
    return done.stdout.splitlines()[-1]
