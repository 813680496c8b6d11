"""Logs are written by anyone who can open a pull request."""

import random
import sqlite3
import string
import zlib
from contextlib import closing
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from flaketriage.extract.lines import text
from flaketriage.render.markdown import markup as md
from tests.logs import findings, from_xml, raising, step

BODY = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
SECRETS = [
    *(
        prefix + BODY
        for prefix in ("ghp_", "ghs_", "github_pat_", "glpat-", "xoxb-", "npm_", "pypi-Ag", "sk_live_", "sk-proj-")
    ),
    f"https://user:{BODY}@example.org/repo.git",
    f"Authorization: Bearer {BODY}",
    f"AUTHORIZATION: basic {BODY}",
    f"https://example.org/log?sig={BODY}",
    f'"api_key": "{BODY}"',
    f"DB_PASSWORD={BODY}",
    f"eyJ{BODY}.{BODY}.{BODY}",
    f"-----BEGIN RSA {'PRIVATE'} KEY-----\nE   {BODY}\nE   -----END RSA PRIVATE KEY-----",
]
HOSTILE = st.lists(
    st.sampled_from(
        ["`", "```", "|", "\\", "\n", "@someone", "#1", "<img src=x>", "[a](b)", "</details>", " ", "\r", "*"]
    )
).map("".join)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_neither_shown_nor_stored(cli, home, secret):
    xml = f'<testsuite><testcase name="t"><failure><![CDATA[{secret}]]></failure></testcase></testsuite>'
    log = raising(f"ValueError: bad {secret}")
    assert BODY not in repr([findings(log), from_xml(xml)])
    for content in (log, xml):
        cli("ingest", "-", stdin=content)
    with closing(sqlite3.connect(home / "triage.db")) as db:
        kept = [zlib.decompress(content) for (content,) in db.execute("SELECT content FROM blobs")]
    assert len(kept) == 2
    assert BODY.encode() not in b"".join([*kept, (home / "triage.db").read_bytes()])


def test_a_private_key_is_redacted_across_blocks():
    log = step(f"error: cannot use -----BEGIN {'PRIVATE'} KEY-----\n" + f"{BODY}\n" * 9 + "-----END PRIVATE KEY-----")
    with mock.patch.object(text, "BLOCK_SIZE", 50):
        assert BODY not in repr(findings(log))


def test_ordinary_words_are_not_taken_for_secrets():
    message = "bad token: expected identifier in secret=None, key=self.token_2"
    assert findings(raising(f"ValueError: {message}"))[0].message == message


@pytest.mark.parametrize(
    "command", [("report",), ("show", "ValueError"), ("show", "ValueError", "--format", "markdown")]
)
def test_control_characters_and_markup_do_not_reach_the_terminal(cli, command):
    log = raising("ValueError: a\x07b\u202ec\x9b[/bold]", "test_x[linux]")
    cli("ingest", "-", stdin=log)
    printed = cli(*command).stdout + cli("explain", "-", stdin=log).stdout
    assert not set(printed) & set("\x07\u202e\x9b\x1b")
    assert "abc[/bold]" in printed
    assert "test_x[linux]" in printed


def kinds(markdown):
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    return [child for token in tokens for child in token.children or [token]]


@given(HOSTILE)
def test_foreign_text_stays_inside_its_span_fence_or_cell(hostile):
    hostile = f"x{hostile}"
    assert [token.type for token in kinds(md.code(hostile))] == ["paragraph_open", "code_inline", "paragraph_close"]
    assert [token.type for token in kinds(md.fenced(hostile))] == ["fence"]
    cells = [token.type for token in kinds(md.table(["a", "b"], [[md.cell(hostile), "`z`"]]))]
    assert cells.count("code_inline") == cells.count("td_open") == 2
    assert md.html_code(hostile).count("<") == 2


@given(HOSTILE)
def test_a_branch_name_in_a_sentence_neither_pings_nor_links(hostile):
    tokens = kinds(md.prose(f"On {hostile} https://a.example"))[1:-1]
    assert {token.type for token in tokens} == {"text"}
    assert not any(live in token.content for token in tokens for live in ("@someone", "#1", "https://"))
