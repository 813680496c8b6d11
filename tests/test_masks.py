"""What is taken out of a message before it is hashed, and what is kept."""

import pytest

from flaketriage.fingerprint import masks

every_mask = pytest.mark.parametrize("row", masks.table(), ids=lambda row: row.name)


def kinds(messages):
    return {masks.mask.__wrapped__(message) for message in messages}


@every_mask
def test_a_mask_holds_to_its_messages(row):
    assert [kinds(each) for each in row.same if len(kinds(each)) > 1] == []
    assert [each for each in row.apart if len(kinds(each)) < len(each)] == []


def test_both_engines_find_a_mask_in_the_same_messages():
    messages = [message for row in masks.table() for each in (*row.same, *row.apart) for message in each]
    for _, probe, _ in masks._steps():
        assert list(filter(probe.finds, messages)) == list(filter(probe.pattern.search, messages))


@every_mask
def test_a_mask_is_needed_for_its_messages(row, monkeypatch):
    others = [each for each in masks.table() if each is not row]
    monkeypatch.setattr(masks, "table", lambda: others)
    monkeypatch.setattr(masks, "_steps", masks._steps.__wrapped__)
    assert row.same
    assert [each for each in row.same if len(kinds(each)) == 1] == []


@pytest.mark.parametrize(
    "messages",
    [
        ("pids 11, 12, 13 read 4096 rows", "pids 7 read 1 row"),
        ("1 child process was left", "3 child processes were left"),
        ("1 entry remains", "2 entries remain"),
        ("1 child has no box", "2 children have no boxes"),
        ("leaked 1 file(s)", "leaked 2 files"),
        ("1 cache does not match", "2 caches do not match"),
    ],
)
def test_a_count_is_masked_with_the_words_that_agree_with_it(messages):
    assert len(kinds(messages)) == 1


@pytest.mark.parametrize(
    "messages",
    [
        ("[Errno 2] x", "[Errno 13] x"),
        ("HTTP 404", "HTTP 503"),
        ("404 Client Error", "403 Client Error"),
        ("killed by signal 9", "killed by signal 11"),
        ("'shard_id'", "'checksum'"),
        ('no element [data-testid="step-1"]', 'no element [data-testid="step-2"]'),
        ("'item'", "'items'"),
        ("No module named 'a'", "No module named 'b'"),
        ("error TS2322", "error TS2345"),
    ],
)
def test_what_names_the_cause_is_kept(messages):
    assert len(kinds(messages)) == 2


def test_an_assertion_loses_its_values_and_keeps_its_matcher():
    assert masks.mask_values("total: got 4, want 5") == masks.mask_values("total: got nil, want []")
    assert masks.mask_values("expect(received).toBe(expected)") != masks.mask_values("expect(received).toThrow()")
