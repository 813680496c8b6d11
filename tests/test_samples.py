"""Real output of real runners."""

import pytest

import flaketriage
from flaketriage.extract import runners
from tests import expected, triggers
from tests.logs import SAMPLES

LOGS = [path for path in expected.ALL if path.suffix == ".log"]
# In these, one of the two leaves out what the other has: a frame, a message, or the failure itself.
UNEQUAL = {
    "pytest/tb-line", "pytest/tb-no", "gradle/failures", "node/mocha-xunit", "node/test-spec", "native/ctest-output",
    "ruby/rspec", "vitest/suite-failed", "pytest/internal-error", "catch2/may-fail-reported",
}  # fmt: skip


def name(path):
    return path.relative_to(SAMPLES).as_posix()


@pytest.mark.parametrize("sample", expected.ALL, ids=name)
def test_gives_the_expected_result(sample):
    assert expected.of(sample) == expected.beside(sample).read_text(encoding="utf-8"), (
        "if this is intended: make samples"
    )


@pytest.mark.parametrize("log", LOGS, ids=name)
def test_has_a_cause_exactly_when_the_runner_failed(log):
    found = flaketriage.explain(log)
    assert any(each.role == "cause" for each in found) == ("##[error]Process" in log.read_text(encoding="utf-8"))
    assert all(each.excerpt.count("\n") < 40 and len(each.excerpt) <= 4000 for each in found)


@pytest.mark.parametrize("log", [each for each in LOGS if each.with_suffix(".xml").exists()], ids=name)
def test_log_and_xml_agree_and_join(log):
    def causes(*paths):
        return [each.fingerprint for each in flaketriage.explain(*paths) if each.role == "cause"]

    xml = log.with_suffix(".xml")
    if name(log.with_suffix("")) not in UNEQUAL:
        assert set(causes(xml)) <= set(causes(log))
    assert len(causes(log, xml)) == max(len(causes(log)), len(causes(xml)))


def test_every_traceback_style_gives_one_fingerprint():
    def fingerprints(*styles):
        found = flaketriage.explain(*(SAMPLES / f"pytest/{style}.log" for style in styles))
        return {(each.test, each.fingerprint) for each in found if each.role == "cause"}

    native = fingerprints("tb-native", "tb-native-chains", "tb-native-fixtures")
    assert fingerprints("tb-long") == fingerprints("tb-short") == fingerprints("xdist") == native


def test_the_index_holds_the_triggers_of_the_runners():
    assert runners.INDEX.read_text(encoding="utf-8") == triggers.index(), "if this is intended: make samples"
