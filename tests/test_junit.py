import pytest

from flaketriage import reading
from flaketriage.errors import UnreadableError
from tests.logs import ZOMBIE, from_xml, recorded, step

FAILED = '<testcase classname="a.CartTest" name="adds"><failure message="four">four</failure></testcase>'
PASSED = '<testcase classname="a.CartTest" name="adds"/>'
GRADLE = '<testsuite name="a.CartTest" hostname="h" skipped="0">{}</testsuite>'
UNSHOWN = "The report does not show {} that it counts"

DIALECTS = {
    "a case directly under the root": (f"<testsuites>{FAILED}</testsuites>", [("cause", "a.CartTest.adds", "four")]),
    "no name and no message": ("<testsuite><testcase><error/></testcase></testsuite>", [("cause", None, "")]),
    "an error of the suite itself": ('<testsuite name="a.T"><error message="no class"/></testsuite>', [("cause", "a.T", "no class")]),
    "Gradle's retry": (GRADLE.format(FAILED + PASSED), [("retried", "a.CartTest.adds", "four")]),
    "a pass before the failure": (GRADLE.format(PASSED + FAILED), [("cause", "a.CartTest.adds", "four")]),
    "a namesake that passed": (f"<testsuite>{FAILED}{PASSED}</testsuite>", [("cause", "a.CartTest.adds", "four")]),
    "Surefire's retry": ('<testsuite><testcase name="t"><flakyError message="once"/></testcase></testsuite>', [("retried", "t", "once")]),
    "Surefire's failed retries": ('<testsuite><testcase name="t"><failure message="a"/><rerunFailure message="b"/><rerunFailure message="a"/></testcase></testsuite>', [("cause", "t", "a"), ("cause", "t", "b")]),
    "raw colour and NUL": ('<testsuite><testcase name="t"><failure>\x1b[31mred\x00&#27;[0m</failure></testcase></testsuite>', [("cause", "t", "red")]),
    "a status and no result": ('<testsuite failures="1"><testcase name="a" status="run"/><testcase name="b" status="failed"/></testsuite>', [("cause", "b", "")]),
    "a count and no failure": (f'<testsuites failures="2"><testsuite errors="2">{PASSED}</testsuite></testsuites>', [("cause", None, UNSHOWN.format("2 failed tests"))]),
    "a count above the failures": (f'<testsuites failures="2"><testsuite>{FAILED}</testsuite></testsuites>', [("cause", "a.CartTest.adds", "four"), ("cause", None, UNSHOWN.format("1 failed test"))]),
    "a test that pytest ran again": (f'<testsuite name="pytest" tests="1">{PASSED * 3}</testsuite>', [("retried", "a.py::CartTest::adds", "")]),
    "a test that pytest ran on each worker": (f'<testsuite name="pytest" tests="2">{PASSED * 2}</testsuite>', []),
    "a file that node's runner lost": ("<testcase classname='test' name='/app/a.mjs'><failure message='test failed'>[Error: test failed] { exitCode: null, signal: 'SIGKILL' }</failure></testcase>", [("cause", "a.mjs", "signal: 'SIGKILL'")]),
    "skipped": ('<testsuite><testcase name="t"><skipped/></testcase></testsuite>', []),
}  # fmt: skip


@pytest.mark.parametrize(("xml", "wanted"), DIALECTS.values(), ids=DIALECTS)
def test_dialects(xml, wanted):
    assert [(each.role, each.test, each.message) for each in from_xml(xml)] == wanted


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_encodings(encoding):
    xml = (
        f'<?xml version="1.0" encoding="{encoding}"?><testsuite><testcase name="café"><failure/></testcase></testsuite>'
    )
    assert from_xml(xml.encode(encoding))[0].test == "café"


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        ("", "empty"),
        ("hello", "not XML"),
        ("<project/>", "not JUnit"),
        ('<!DOCTYPE t [<!ENTITY a "b">]><testsuite/>', "entities"),
        ("<testsuite>" * 200, "nested"),
    ],
)
def test_what_is_refused(xml, words):
    with pytest.raises(UnreadableError, match=words):
        from_xml(xml)


def test_a_truncated_file_is_salvaged_with_a_warning(cli, home):
    (home / "cut.xml").write_text(f"<testsuite>{FAILED}<testcase na")
    result = cli("explain", "cut.xml", status=3)
    assert "four" in result.stdout
    assert "cut.xml: the XML is cut short" in result.stderr


def test_evidence_holds_only_what_did_not_pass():
    first = reading.read_junit([[GRADLE.format(FAILED + PASSED + '<testcase name="fine"/>').encode()]], keep=True)
    assert reading.read_again("junit", first.evidence, "").findings == first.findings
    assert b"fine" not in b"".join(reading.evidence.restore(first.evidence))


@pytest.mark.parametrize(("log", "source"), [(ZOMBIE, "a.log"), (step("", "pytest > /dev/null"), "a.xml")])
def test_one_failure_in_log_and_xml_is_one_finding(cli, home, log, source):
    (home / "a.log").write_text(log)
    (home / "a.xml").write_text(recorded("zombie", ".xml"))
    found = cli.json("explain", "a.log", "a.xml")["findings"]
    assert [(each["source"], each["error"]) for each in found if each["role"] == "cause"] == [
        (source, "psutil.ZombieProcess")
    ]
