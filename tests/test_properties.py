import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flaketriage import reading, times
from flaketriage.errors import FlaketriageError, UnreadableError
from flaketriage.extract import runners
from flaketriage.extract.ci import markers
from flaketriage.extract.lines import matcher, text
from flaketriage.github import urls
from tests import expected
from tests.logs import findings, fingerprints, from_xml, raising

LOGS = [path.read_text(encoding="utf-8") for path in expected.ALL if path.suffix == ".log"]
XML = [path.read_bytes() for path in expected.ALL if path.suffix == ".xml"]
LINES = sorted({line for log in LOGS for line in log.split("\n")})
TRIGGERS = [*markers.TRIGGERS, *(trigger for triggers in runners.triggers().values() for trigger in triggers)]
logs = st.sampled_from(range(len(LOGS))).map(LOGS.__getitem__)


@given(
    st.integers(1, 2**22),
    st.integers(1024, 65535),
    st.integers(0, 2**48),
    st.text("abcdefgh0123456789_", min_size=8, max_size=8),
)
def test_pids_ports_addresses_and_temp_names_do_not_count(pid, port, address, name):
    message = "OSError: child (pid={}) on 127.0.0.1:{} lost <Peer at {:#x}> in /tmp/tmp{}/sock"
    assert fingerprints(raising(message.format(pid, port, address, name))) == fingerprints(
        raising(message.format(1, 2000, 3, "x" * 8))
    )


@given(logs, st.sampled_from(["/Users/runner/work/app/app", "/__w/app/app", "/builds/team/app", "D:/a/app/app"]))
def test_the_checkout_path_does_not_count(log, checkout):
    assert fingerprints(log.replace("/home/runner/work/app/app", checkout)) == fingerprints(log)


@given(logs, st.integers(1, 900))
def test_line_numbers_do_not_count(log, shift):
    place = r"(\.(?:py|go|rs|js|ts|rb|java|cc|c):|\", line )(\d+)"
    assert fingerprints(re.sub(place, lambda found: f"{found[1]}{int(found[2]) + shift}", log)) == fingerprints(log)


@given(logs, st.randoms(use_true_random=False), st.sampled_from(["\x1b[1;31m", "^[[0m"]))
def test_colour_does_not_count_even_inside_words(log, random, colour):
    plain = text.strip_escapes(log.encode()).decode()
    step = random.randint(3, 40)
    assert findings(colour.join(plain[at : at + step] for at in range(0, len(plain), step))) == findings(plain)


@given(
    logs,
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "2026-01-02T03:04:05.1234567Z ", "job\tstep\t2026-01-02T03:04:05.1234567Z "]),
)
def test_line_ends_and_prefixes_do_not_count(log, ending, prefix):
    assert findings("".join(prefix + line + ending for line in log.split("\n")[:-1])) == findings(log)


@given(logs, st.integers(40, 3000))
def test_where_a_block_ends_does_not_count(log, size):
    whole = findings(log)
    with mock.patch.object(text, "BLOCK_SIZE", size):
        assert findings(log) == whole


@given(logs)
def test_plain_python_finds_what_hyperscan_does(log):
    natively = findings(log)
    with mock.patch.object(matcher, "hyperscan", None):
        assert findings(log) == natively


@given(st.lists(st.one_of(st.sampled_from(LINES), st.sampled_from(TRIGGERS), st.text(max_size=20)), max_size=40))
def test_no_text_makes_the_reader_raise(lines):
    try:
        found = findings("\n".join(lines).encode(errors="replace"), "failure")
    except UnreadableError as error:
        assert "not text" in str(error)
    else:
        assert all(re.fullmatch("[0-9a-f]{12}", each.fingerprint) for each in found)


@pytest.mark.parametrize("start", range(8))
def test_a_log_cut_anywhere_is_still_read(start):
    for log in LOGS[start::8]:
        lines = log.split("\n")
        for cut in range(start, len(lines), 5):
            found = findings("\n".join(lines[:cut]), "failure")
            assert all(each.excerpt.count("\n") < 40 and each.line <= cut + 1 for each in found)


@given(st.sampled_from(range(len(XML))), st.integers(0, 20_000))
def test_xml_cut_anywhere_keeps_its_whole_cases(index, cut):
    try:
        salvaged = reading.read_junit([[XML[index][:cut]]])
    except UnreadableError:
        assert b"</testcase>" not in XML[index][:cut]
    else:
        assert salvaged.damage or list(salvaged.findings) == from_xml(XML[index])


@given(st.text(max_size=60) | st.from_regex(r"https://github\.com/a/b/(actions|runs|pull|commit)[/\w?#=%]{0,30}"))
def test_any_target_or_time_is_understood_or_refused(given_text):
    for read in (
        lambda: urls.parse(given_text).repo.count("/") == 1,
        lambda: bool(times.iso(times.moment(given_text, 10**9))),
    ):
        try:
            assert read()
        except FlaketriageError as error:
            assert "is not a" in str(error)
