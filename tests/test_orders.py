"""Text from a log, printed inside a job, must give its runner no orders."""

import html
import json
import unicodedata
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flaketriage.render import orders
from tests.logs import raising

FORGED = "::error::forged ##[add-mask]forged"
MARKERS = st.lists(st.sampled_from([*"#:[] \t\n\\\u2060\u00ad\u3000", "##[", "::", "error"])).map("".join)


def obeyed(printed):
    """The lines that GitHub's runner would try as commands. It skips characters that cannot be seen."""
    visible = "".join(each for each in printed if unicodedata.category(each) != "Cf")
    return [
        line for line in visible.split("\n") if "##[" in line or (line.lstrip()[:2] == "::" and line.count("::") > 1)
    ]


@given(MARKERS)
def test_disarming_leaves_no_marker_and_moves_no_column(text):
    assert not obeyed(orders.disarmed(text))
    assert len(orders.disarmed(text)) == len(text)


@given(MARKERS)
def test_json_and_html_keep_their_values(text):
    document, page = orders.disarmed_json(json.dumps([text], indent=2)), orders.disarmed_html(text)
    assert not obeyed(document) + obeyed(page)
    assert json.loads(document) == [text]
    assert html.unescape(page) == text


def test_ordinary_text_is_left_alone():
    text = "## [a heading](url)\ntests/a.py::test_a[#1]\n::1 refused\n  std::vector::at"
    assert orders.disarmed(text) == text


@pytest.mark.parametrize("columns", [40, 47, 58, 100])
@pytest.mark.parametrize("colour", [False, True])
def test_no_command_prints_an_order_however_it_wraps(cli, monkeypatch, columns, colour):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    if colour:
        monkeypatch.setenv("FORCE_COLOR", "1")
    said = quoteattr(f"ValueError: {FORGED} {FORGED}\n{FORGED}")
    xml = f"<testsuite><testcase name={quoteattr(FORGED)}><failure message={said}/></testcase></testsuite>"
    printed = ""
    for content in (xml, raising(f"KeyError: {FORGED} {FORGED}")):
        cli("ingest", "-", "--job", FORGED, "--branch", FORGED, stdin=content)
        for form in ("table", "json"):
            printed += cli("explain", "-", "--format", form, stdin=content).output
    for form in ("table", "markdown", "json"):
        for command in (("report", "--all"), ("show", "ValueError"), ("show", "KeyError")):
            printed += cli(*command, "--format", form).output
    assert "forged" in printed
    assert not obeyed(printed)


def test_an_error_message_gives_no_order(cli):
    assert not obeyed(cli.error("explain", f"missing\n{FORGED}"))
