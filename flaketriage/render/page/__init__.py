"""The report as one HTML page, which needs no network and reads without scripts.

The templates escape everything, and an address becomes a link only if it is a plain web one. Should either fail, the
page's own policy lets it run no script but its own, and load nothing.
"""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

import jinja2
from markupsafe import Markup

from flaketriage import times, words
from flaketriage.render import foreign
from flaketriage.render.page import charts, matrix
from flaketriage.render.wording import by_test, causes, findings, overview, quarantines, ranking
from flaketriage.render.wording.ranking import Entry
from flaketriage.triage.grid import Grids
from flaketriage.triage.report import Report, failed_jobs

# In bytes. The page stays under 5 MB: the lower-ranked causes lose their grids first, and then their rows.
ROOM_WITH_GRIDS = 3_000_000
ROOM_FOR_CAUSES = 4_300_000
MOST_TESTS = 50


def report_page(report: Report, *, tests_first: bool = False) -> str:
    """Return the page. It is plain ASCII, so that no shell's redirection can garble it."""
    templates = _templates()
    entries = ranking.entries(report.causes)
    drawn = _drawn(entries, report, templates.get_template("cause.html"))
    shown = entries[: len(drawn)]
    script = _asset("report.js")
    page = templates.get_template("report.html").render(
        report=report,
        chart=charts.red_runs_chart(report),
        pressing=[html for entry, html in zip(shown, drawn, strict=True) if entry.cause.needs_attention],
        at_rest=[html for entry, html in zip(shown, drawn, strict=True) if not entry.cause.needs_attention],
        needing_attention=len([entry for entry in entries if entry.cause.needs_attention]),
        headings=list(ranking.in_sections(shown)),
        left_out=len(entries) - len(shown),
        tests=report.tests[:MOST_TESTS],
        tests_first=tests_first,
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return _ascii(page)


def _drawn(entries: Sequence[Entry], report: Report, template: jinja2.Template) -> list[Markup]:
    """Render the entries from the top of the ranking, for as long as there is room."""
    if not entries:
        return []
    grids = Grids(entries[0].cause.record.timeline, report.scope)
    drawn, size = [], 0
    for entry in entries:
        pictures = []
        if size <= ROOM_WITH_GRIDS:
            pictures = [matrix.draw(grid, entry.cause) for grid in grids.of(entry.cause)]
        html = _ascii(template.render(entry=entry, report=report, pictures=pictures))
        if pictures and size + len(html) > ROOM_FOR_CAUSES:
            html = _ascii(template.render(entry=entry, report=report, pictures=[]))
        size += len(html)
        if size > ROOM_FOR_CAUSES:
            break
        drawn.append(Markup(html))
    return drawn


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for module in (by_test, causes, charts, findings, matrix, overview, quarantines, ranking):
        templates.globals[module.__name__.rpartition(".")[2]] = module
    templates.globals.update(counted=words.counted, failed_jobs=failed_jobs)
    templates.filters.update(clipped=words.clipped, day=times.day, short_day=charts.short_day, number="{:,}".format)
    templates.tests.update(web_address=foreign.is_web_address)
    return templates


def _printable(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return foreign.safe(value)
    return value


def _asset(name: str) -> Markup:
    return Markup((files(__name__) / "templates" / name).read_text(encoding="ascii"))


def _ascii(html: str) -> str:
    return html.encode("ascii", "xmlcharrefreplace").decode()
