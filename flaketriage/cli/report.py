from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, get_args

import click

from flaketriage.cli import options

if TYPE_CHECKING:
    from flaketriage.triage.report import Report


class _LazyChoice(click.Choice[str]):
    """A choice among names that are loaded only when one is given, so that `--help` stays quick."""

    case_sensitive = True

    def __init__(self, load: Callable[[], Sequence[str]]) -> None:
        self._load = load

    @cached_property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        return self._load()


def _verdicts() -> list[str]:
    from flaketriage.triage.verdicts import VERDICTS

    return [each.name for each in VERDICTS]


def _categories() -> Sequence[str]:
    from flaketriage.model.findings import Category

    return get_args(Category)


@click.command(short_help="Say how CI is doing, and rank the causes of failure.")
@options.since
@options.until
@click.option(
    "--all", "everything", is_flag=True, help="Also list what is quiet, marked, noise, or its change's own fault."
)
@click.option(
    "--by", type=click.Choice(("cause", "test")), default="cause", show_default=True, help="What a row stands for."
)
@click.option(
    "--verdict",
    multiple=True,
    type=_LazyChoice(_verdicts),
    metavar="NAME",
    help="Only this verdict, such as recurring. Repeatable.",
)
@click.option(
    "--category",
    multiple=True,
    type=_LazyChoice(_categories),
    metavar="NAME",
    help="Only this symptom, such as race. Repeatable.",
)
@click.option("--workflow", default="", metavar="FILE|NAME", help="Count only runs of this workflow.")
@click.option("--branch", default="", help="Count only runs on this branch.")
@click.option(
    "--test", default="", metavar="TEXT", help="Only causes that hit a test with this in its id; * is a wildcard."
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N causes, or tests.")
@options.repo
@options.db
@options.config
@options.output_format("markdown", "html")
def report(
    since: str,
    until: str | None,
    everything: bool,
    by: str,
    verdict: tuple[str, ...],
    category: tuple[str, ...],
    workflow: str,
    branch: str,
    test: str,
    limit: int | None,
    repo: str | None,
    db: str | None,
    config: str | None,
    output: str,
) -> None:
    """Say how CI is doing, and rank the causes of failure: a broken branch first, then recurring flakes, then the rest.

    --format html writes one page, with charts, that needs no network: flaketriage report --format html > ci.html

    Verdicts rest on all stored history up to --until; counts are for the window. Without --repo or a stored git
    remote, it reports on the repository that was stored last.
    """
    from flaketriage.cli import context
    from flaketriage.flows import opening, reports
    from flaketriage.triage.causes import Scope
    from flaketriage.triage.report import Filters

    now, settings = context.now(), context.settings(config)
    scope = Scope(context.window(since, until, now), workflow, branch)
    with context.store(db) as store:
        whole = reports.report(store, opening.stored_repo(store, repo), settings, scope, now)
    whole = whole.only(Filters(verdict, category, test, limit))
    if output == "html":
        _print_page(whole, tests_first=by == "test")
    elif by == "test":
        _print_tests(whole, output, unfolded=everything or bool(limit))
    else:
        _print_causes(whole, output, unfolded=everything or bool(verdict or test))


def _print_page(whole: "Report", *, tests_first: bool) -> None:
    from flaketriage.cli import terminal
    from flaketriage.render.page import report_page

    terminal.show_html(report_page(whole, tests_first=tests_first))


def _print_causes(whole: "Report", output: str, *, unfolded: bool) -> None:
    from flaketriage.cli import terminal

    if output == "json":
        from flaketriage.render.json import report_json

        _warn_beside_json(whole)
        terminal.show_json(report_json(whole))
    elif output == "markdown":
        from flaketriage.render.markdown.issue import report_markdown

        terminal.show_text(report_markdown(whole, unfolded=unfolded))
    else:
        from flaketriage.render.screen.table import report_lines

        terminal.show(lambda width: report_lines(whole, width, unfolded=unfolded))


def _print_tests(whole: "Report", output: str, *, unfolded: bool) -> None:
    from flaketriage.cli import terminal
    from flaketriage.render.json import by_test_json
    from flaketriage.render.markdown.issue import by_test_markdown
    from flaketriage.render.screen.by_test import by_test_lines

    if output == "json":
        _warn_beside_json(whole)
        terminal.show_json(by_test_json(whole))
    elif output == "markdown":
        terminal.show_text(by_test_markdown(whole))
    else:
        terminal.show(lambda width: by_test_lines(whole, width, unfolded=unfolded))


def _warn_beside_json(whole: "Report") -> None:
    from flaketriage.cli import terminal
    from flaketriage.render.wording.overview import caveats

    if not whole.total.runs:
        terminal.warn(caveats(whole))
    if whole.ownership.is_broken:
        terminal.warn([whole.ownership.problem], "Owners")
