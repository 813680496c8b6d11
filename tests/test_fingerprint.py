"""One fingerprint for one cause, with a row for each entry of the tables behind it."""

import pytest

from flaketriage.fingerprint import masks
from flaketriage.model import testids
from tests.logs import causes, raising, step

MASKS = {
    "os code": ("Os { code: 98, kind: AddrInUse }", "Os { code: 48, kind: AddrInUse }"),
    "uuid": ("lost 28cce675-1c48-4bc3-a7ca-e4f8a395fc99", "lost aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee"),
    "time": ("stale since 2026-01-02T03:04:05.6Z", "stale since 9:10:11"),
    "address": ("<Cart object at 0xabcdef>", "<Cart object at 0xfe>"),
    "query": ("GET /a?nonce=abc failed", "GET /a?nonce=xyz failed"),
    "host": ("to 127.0.0.1:4312", "to [::1]:80"),
    "folder": ("no /home/runner/work/a/a/old.log", "no D:\\a\\a\\old.log"),
    "temp entry": ("cannot lock /tmp/cachexyz", "cannot lock /var/folders/a/T/cacheqrs"),
    "temp name": ("cannot open tmpabcxyz_q", "cannot open tmpqrstuvwx"),
    "worker": ("gw3 is gone", "gw12 is gone"),
    "hash": ("object deadbee1 is missing", "object 01234599 is missing"),
    "random id": ("queue k3j9x2 is full", "queue Q7w8e9r is full"),
    "duration": ("gave up after 1m30s", "gave up after 250 ms"),
}
CONDITIONS = {
    "ECONNRESET": ("[Errno 54] Connection reset by peer", "[WinError 10054] An existing connection was forcibly closed by the remote host"),
    "ECONNREFUSED": ("[Errno 111] Connection refused", "[WinError 10061] No connection could be made because the target refused it"),
    "EADDRINUSE": ("[Errno 98] Address already in use", "[WinError 10048] Only one usage of each socket address (port) is normally permitted"),
    "ETIMEDOUT": ("[Errno 110] Connection timed out", "[Errno 60] Operation timed out"),
    "ENOTEMPTY": ("[Errno 39] Directory not empty", "[WinError 145] The directory is not empty"),
    "EAI_NONAME": ("[Errno -2] Name or service not known", "[Errno 11001] getaddrinfo failed"),
}  # fmt: skip


def fingerprint(text):
    (cause,) = causes(text)
    return cause.fingerprint


def test_every_entry_has_a_row():
    assert (MASKS.keys(), CONDITIONS.keys()) == (masks.MASKS.keys(), masks.SAME_CONDITION.keys())


@pytest.mark.parametrize(("one", "other"), [*MASKS.values(), *CONDITIONS.values()], ids=[*MASKS, *CONDITIONS])
def test_what_varies_is_masked(one, other):
    assert masks.mask(one) == masks.mask(other)


def test_counts_and_lists_of_them_are_masked():
    assert masks.mask("pids 11, 12, 13 read 4096 bytes") == masks.mask("pids 7 read 1 bytes")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("[Errno 2] x", "[Errno 13] x"),
        ("HTTP 404", "HTTP 503"),
        ("404 Client Error", "403 Client Error"),
        ("killed by signal 9", "killed by signal 11"),
        ("'shard_id'", "'checksum'"),
        ("No module named 'a'", "No module named 'b'"),
        ("error TS2322", "error TS2345"),
    ],
)
def test_what_names_the_cause_is_kept(one, other):
    assert masks.mask(one) != masks.mask(other)


def test_one_helper_is_one_cause_for_all_its_tests():
    assert fingerprint(raising("KeyError: 'a'", "test_one")) == fingerprint(raising("KeyError: 'a'", "test_two[x]"))
    assert fingerprint(raising("KeyError: 'a'")) != fingerprint(raising("KeyError: 'a'", function="load"))


def test_an_assertion_belongs_to_its_test_and_expression():
    def asserting(test, expression, values):
        return fingerprint(
            step(f"____ {test} ____\ntests/test_a.py:4: in {test}\n    {expression}\nE   assert {values}")
        )

    first = asserting("test_a", "assert x == y", "1 == 2")
    assert first == asserting("test_a", "assert x == y", "'p' == 'q'")
    assert first not in (asserting("test_b", "assert x == y", "1 == 2"), asserting("test_a", "assert z", "1 == 2"))


def test_a_kill_is_one_cause_whichever_test_it_hits():
    def killed(test):
        return fingerprint(step(f"tests/a.py::{test} ", status=137))

    assert killed("test_one") == killed("test_two")


def test_a_service_that_is_down_is_one_cause_for_every_package():
    def down(package, host):
        return fingerprint(step(f"ERROR: 503 Server Error for url: https://{host}/{package}/"))

    assert down("six", "a.example") == down("rich", "a.example") != down("six", "b.example")


@pytest.mark.parametrize(
    ("logged", "in_xml"),
    [
        ("tests/test_a.py::TestCart::test_adds[a.b]", "tests.test_a.TestCart.test_adds[a.b]"),
        ("cart › adds prices", "cart adds prices"),
        ("test/a.test.ts > cart > adds", "cart > adds"),
        ("CartTest.adds", "com.example.CartTest.adds()"),
        ("Cart adds", "[It] Cart adds"),
    ],
)
def test_spellings_of_one_test_share_a_key(logged, in_xml):
    assert testids.key(logged) == testids.key(in_xml)
