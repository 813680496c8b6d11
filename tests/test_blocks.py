"""A block finds and numbers its lines as a plain split would."""

from unittest import mock

import pcre2
from hypothesis import given
from hypothesis import strategies as st

from flaketriage.extract.lines import block
from flaketriage.extract.lines.block import Block
from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.lines.sweeps import Probe, Sweep
from flaketriage.extract.lines.triggers import Triggers

FIRST = 101
TRIGGERS = Triggers([["red"], ["red", "\nblue"], ["green\n"]])
COLOURS = Matcher(["bl.e", "gre+n"])

words = st.lists(st.sampled_from(["red", "blue", "green", "plain", "é"]), max_size=3).map(" ".join)
logs = st.lists(words, min_size=1, max_size=30)
spans = st.lists(st.tuples(st.integers(FIRST - 3, FIRST + 33), st.integers(FIRST - 3, FIRST + 33)), max_size=8)


def block_of(lines):
    return Block("".join(f"{line}\n" for line in lines).encode(), FIRST, TRIGGERS)


def readers_of(line):
    wanted = ["red" in line, "red" in line or line.startswith("blue"), line.endswith("green")]
    return tuple(reader for reader, is_wanted in enumerate(wanted) if is_wanted)


@given(logs)
def test_each_triggered_line_comes_once_with_all_its_readers(lines):
    expected = [(number, line, readers_of(line)) for number, line in enumerate(lines, FIRST) if readers_of(line)]
    assert list(block_of(lines).triggered()) == expected
    assert block_of(lines).end == FIRST + len(lines)


@given(logs, spans)
def test_lines_are_the_same_in_whatever_order_they_are_asked_for(lines, asked):
    held = block_of(lines)
    for start, stop in asked:
        within = {number: line for number, line in enumerate(lines, FIRST) if start <= number < stop}
        assert held.raw(start, stop) == "".join(f"{line}\n" for line in within.values()).encode()
        matching = [number for number, line in within.items() if "blue" in line or "green" in line]
        assert [number for number, _ in held.find(COLOURS, start, stop)] == matching
        with mock.patch.object(block, "NEIGHBOURS", 1):
            assert [held.line(number) for number in list(within)[::3]] == list(within.values())[::3]
        assert held.lines(start, stop) == list(within.values())


def test_a_sweep_works_where_no_machine_code_may_be_made():
    with mock.patch.object(pcre2.Pattern, "jit_compile", side_effect=pcre2.LibraryError(-48)):
        assert Sweep(r"\d++", by=b"#").over(b"a12 \xff 3") == b"a# \xff #"


def test_a_probe_takes_any_script_for_letters():
    assert [Probe(r"\b\d").finds(text) for text in ("a 1", "a1", "é 1", "é1", "\ud800 1")] == [
        True,
        False,
        True,
        False,
        True,
    ]
