"""Reports stay readable, and within GitHub's limit, however much has failed."""

import pytest

from flaketriage.render.markdown import markup
from tests import ledger
from tests.logs import raising


def failing(numbers, message=""):
    return "".join(
        raising(f"KeyError: '{ledger.words(each)}' {message}", f"test_{ledger.words(each)}") for each in numbers
    )


@pytest.mark.parametrize("form", ["table", "markdown", "html"])
def test_one_breakage_of_sixty_tests_is_one_row(cli, form):
    ledger.ingest(cli, [None] * 12 + [failing(range(60))] * 4)
    text = cli("report", "--format", form).stdout
    assert text.count("with 59 more failures in the same jobs") == 1
    assert text.count("<details") <= 2
    assert len(cli.json("report")["causes"]) == 60


@pytest.mark.parametrize("by", ["cause", "test"])
def test_markdown_drops_whole_rows_to_fit(cli, monkeypatch, by):
    monkeypatch.setattr(markup, "LONGEST_BODY", 5000)
    ledger.ingest(cli, [failing([number], "🙂" * 50) for number in range(40)])
    text = cli("report", "--by", by, "--all", "--format", "markdown").stdout
    assert markup.size(text) <= 5000
    assert "did not fit" in text
    assert text.count("<details>") == text.count("</details>")


def test_rows_with_one_title_are_told_apart_by_their_messages(cli):
    ledger.ingest(cli, [raising("KeyError: 'price'"), raising("KeyError: 'weight'")])
    table = cli("report", "--all").stdout
    assert "'price'" in table
    assert "'weight'" in table
