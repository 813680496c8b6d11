"""All that one execution of the command showed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.inputs.source import Source
from flaketriage.local.output import lines_of, read_as_a_step
from flaketriage.local.retry import reports
from flaketriage.local.retry.results import Results, read_results
from flaketriage.local.retry.unfinished import count_unfinished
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
    unfinished: int  # test programs that died on their way

    def lines(self) -> Iterator[str]:
        """Yield its output."""
        return lines_of(self.output)


def read_attempt(
    command: Sequence[str], status: int, output: Path, report_paths: Sequence[Path], watched: Iterable[str]
) -> Attempt:
    """Read an attempt's output and reports. `watched` are the tests whose passes matter."""
    inputs = [Input("log", "", "read", read_as_a_step(command, status, output))]
    inputs += [_report(path) for path in report_paths]
    causes = [each for each in join.account(inputs).findings if each.role == "cause"]
    watched = set(watched)
    results = read_results(lines_of(output), watched)
    reports.add_results(report_paths, watched, results)
    return Attempt(status, causes, results, output, count_unfinished(lines_of(output)))


def _report(path: Path) -> Input:
    try:
        found = reading.read_junit([Source(str(path), lambda: path.open("rb")).chunks()])
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from None
    if found.damage:
        raise UnreadableError(f"{path}: {found.damage}")
    return Input("junit", str(path), "read", found)
