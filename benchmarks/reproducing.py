"""`repro` beside plain repeats, on twelve latent races: python -m benchmarks.reproducing PYTHON BUDGET [NAME...]"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import flaketriage
from benchmarks.measure import FLAKETRIAGE

RACES = Path(__file__).with_name("races")


def with_repro(folder, command, budget):
    """The seconds to a confirmed answer, and its kind; or None."""
    began = time.monotonic()
    search = [FLAKETRIAGE, "repro", "ci.log", f"--budget={budget}s", "--format=json", "--", *command]
    answer = json.loads(subprocess.run(search, cwd=folder, stdout=subprocess.PIPE, check=False).stdout)
    if not answer["reproduced"]:
        return None, "no"
    seconds = time.monotonic() - began
    return seconds, f"{seconds:.0f} s: {answer['condition']['kind']}, {answer['failed']} of {answer['of']}"


def with_repeats(folder, command, budget):
    """The seconds to the first run that fails with CI's fingerprint; or None."""
    wanted = {each.fingerprint for each in flaketriage.explain(folder / "ci.log") if each.role == "cause"}
    began, runs = time.monotonic(), 0
    while time.monotonic() - began < budget:
        # Through a shell, which reports a crash.
        done = subprocess.run(["bash", "-c", '"$@" > run.log 2>&1', "step", *command], cwd=folder, check=False)
        runs += 1
        if done.returncode and wanted & fingerprints(folder / "run.log", done.returncode):
            seconds = time.monotonic() - began
            return seconds, f"{seconds:.0f} s: once in {runs}"
    return None, f"none in {runs}"


def fingerprints(log, status):
    with log.open("a", encoding="utf-8") as file:
        file.write(f"\n##[error]Process completed with exit code {status}.\n")
    return {each.fingerprint for each in flaketriage.explain(log)}


def summed_up(timings):
    found = [each for each in timings if each is not None]
    if not found:
        return f"0 of {len(timings)}"
    return f"{len(found)} of {len(timings)}, median {statistics.median(found):.0f} s"


def main(python, budget, *only):
    cases = [json.loads(line) for line in (RACES / "cases.jsonl").read_text(encoding="utf-8").splitlines()]
    timings = {with_repro: [], with_repeats: []}
    print("| Race | Kind | `repro` | Plain repeats |\n|---|---|---|---|")
    for case in [each for each in cases if each["name"] in only or not only]:
        command, cells = [str(Path(python).absolute()), "-m", "pytest", *case["args"]], []
        for way, seconds_taken in timings.items():
            with tempfile.TemporaryDirectory() as scratch:
                seconds, cell = way(shutil.copytree(RACES / case["name"], Path(scratch, "race")), command, int(budget))
            seconds_taken.append(seconds)
            cells.append(cell)
        print(f"| {case['name']} | {case['kind']} | {' | '.join(cells)} |", flush=True)
    print(f"| All | | {' | '.join(map(summed_up, timings.values()))} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
