"""All that one execution of the command showed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.inputs.source import Source
from flaketriage.local.retry import reports
from flaketriage.local.retry.results import Results, lines_of, read_results
from flaketriage.model.findings import Finding
from flaketriage.model.inputs import Input
from flaketriage.reading import join


@dataclass(frozen=True)
class Attempt:
    """One execution of the command, or of a part of its tests."""

    status: int
    causes: Sequence[Finding]
    results: Results
    output: Path

    def lines(self) -> Iterator[str]:
        """Yield its output."""
        return lines_of(self.output)


def read_attempt(
    command: Sequence[str], status: int, output: Path, report_paths: Sequence[Path], watched: Iterable[str]
) -> Attempt:
    """Read an attempt's output and reports. `watched` are the tests whose passes matter."""
    inputs = [Input("log", "", "read", reading.read_log(lambda: _as_a_step(command, status, output)))]
    inputs += [_report(path) for path in report_paths]
    causes = [each for each in join.account(inputs).findings if each.role == "cause"]
    watched = set(watched)
    results = read_results(lines_of(output), watched)
    reports.add_results(report_paths, watched, results)
    return Attempt(status, causes, results, output)


def _as_a_step(command: Sequence[str], status: int, output: Path) -> Iterator[bytes]:
    """The marks were made from CI's logs, so the output is read as CI would have logged it."""
    script = " ".join(" ".join(command).split())
    yield f"##[group]Run {script}\n{script}\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n".encode(errors="replace")
    yield from _source(output).chunks()
    yield f"##[error]Process completed with exit code {status}.\n".encode()


def _report(path: Path) -> Input:
    try:
        found = reading.read_junit([_source(path).chunks()])
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from None
    if found.damage:
        raise UnreadableError(f"{path}: {found.damage}")
    return Input("junit", str(path), "read", found)


def _source(path: Path) -> Source:
    return Source(str(path), lambda: path.open("rb"))
