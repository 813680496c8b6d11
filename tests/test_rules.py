"""Every row of the table of rules, held to its own lines."""

import re
from pathlib import Path
from typing import get_args

import pytest

from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import categories, needles, rules
from flaketriage.model.findings import Category

every_rule = pytest.mark.parametrize("rule", rules.table().values(), ids=rules.table())
TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|\|")


def marked_alternatives(pattern):
    """The pattern with a marker at its end, and again with one on each side of each `|`, however deeply nested."""
    bars = [token for token in TOKEN.finditer(pattern) if token[0] == "|"]
    for at in [len(pattern), *(bar.start() for bar in bars), *(bar.end() for bar in bars)]:
        yield f"{pattern[:at]}(?P<here>){pattern[at:]}"


def is_taken(rule, pattern, marked):
    lines = rule.matches if rule.exact_case else [line.lower() for line in rule.matches]
    matches = [rule.search(re.compile(marked), line) for line in lines if needles.of(pattern) in line]
    return any(found and found["here"] is not None for found in matches)


@every_rule
def test_a_row_holds_to_its_lines(rule):
    assert rule.spares
    assert [line for line in rule.matches if not rule.holds(line)] == []
    assert [line for line in rule.spares if rule.holds(line)] == []
    for pattern in rule.patterns:
        assert [marked for marked in marked_alternatives(pattern) if not is_taken(rule, pattern, marked)] == []


@every_rule
def test_a_row_is_a_symptom_or_of_a_known_kind(rule):
    assert rule.kind in get_args(rules.Kind)
    assert (rule.category in get_args(Category)) == (rule.kind == "symptom")


def test_every_file_is_read_and_no_name_is_used_twice():
    files = list(Path(rules.__file__).parent.glob("*.toml"))
    assert sorted(file.stem for file in files) == sorted(rules.FILES)
    assert sum(file.read_text(encoding="utf-8").count("\npatterns = ") for file in files) == len(rules.table())


@pytest.mark.parametrize("rule", rules.of_kind("symptom"), ids=lambda rule: rule.name)
def test_no_earlier_symptom_takes_a_line_into_another_category(rule):
    assert {categories.of(Failure(line, phase="step")) for line in rule.matches} == {rule.category}


@pytest.mark.parametrize(
    ("pattern", "needle"),
    [
        ("no such host", "no such host"),
        ("connection ?reset", "connection"),
        (r"\bnot (?:found|there) at all\.", " at all."),
        (r"errors*+ [(|]\d{2,}+x", "error"),
        ("this|that", ""),
    ],
)
def test_a_needle_is_text_that_every_match_holds(pattern, needle):
    assert needles.of(pattern) == needle


def test_a_reset_is_a_race_only_in_teardown():
    reset = {phase: categories.of(Failure("Connection reset by peer", phase=phase)) for phase in ("call", "teardown")}
    assert reset == {"call": "network", "teardown": "race"}


def test_a_value_that_an_assertion_prints_is_no_symptom():
    assert categories.of(Failure("assert 'Connection refused' in out", assertion=True)) == "assertion"
