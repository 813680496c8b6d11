"""The typed facts that `check` grants `flake` on. Each must be false in doubt."""

import pytest

from flaketriage.extract.failure import Failure
from flaketriage.fingerprint import described, to_finding
from flaketriage.model.findings import Finding
from tests.logs import causes, raising

CURL_500 = "curl: (22) The requested URL returned error: 500"


def of_a_step(message, command="", **more):
    return to_finding(Failure(message, message, phase="step", command=command, **more), "cause")


def of_a_test(message):
    (cause,) = causes(raising(message))
    return cause


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("fatal: unable to access 'https://far.example.com/a.git/': Could not resolve host: far.example.com", ""),
        ("ssh: connect to host far.example.com port 22: Connection timed out", ""),
        ('Get "https://far.example.com/v2/": dial tcp: lookup far.example.com on 127.0.0.53:53: no such host', ""),
        ('Get "https://far.example.com/a": read tcp 10.1.0.4:4312->203.0.113.7:443: connection reset by peer', ""),
        ("HTTPSConnectionPool(host='far.example.com', port=443): Read timed out.", ""),
        ("request to https://far.example.com/a failed, reason: connect ETIMEDOUT 203.0.113.7:443", "npm ci"),
        ("Error: getaddrinfo EAI_AGAIN far.example.com", ""),
        ("429 Too Many Requests - GET https://me@far.example.com/a", ""),
        ("unexpected HTTP status: 502 Bad Gateway", "docker pull far.example.com/shop/db"),
        ("HTTPConnectionPool(host='127.0.0.1'): Max retries exceeded with url: http://far.example.com/a", ""),
        (CURL_500, "curl -fsS https://far.example.com/tool.tgz | tar xz"),
        (CURL_500, "set -e\ncurl -fsS \\\n  https://far.example.com/a\n./serve --bind localhost"),
    ],
)
def test_a_remote_host_that_failed_is_named(message, command):
    finding = of_a_step(message, command)
    assert (finding.remote_host, finding.points_outside) == ("far.example.com", True)


@pytest.mark.parametrize(
    ("message", "command"),
    [
        (CURL_500, "curl -fsS localhost:8000/health"),
        (CURL_500, "curl -fsS api:8000/health"),
        (CURL_500, 'curl -fsS "$APP_URL/health" -H "Origin: https://far.example.com"'),
        (CURL_500, "curl -fsSO https://far.example.com/a && curl -fsS http://127.0.0.1/health"),
        ("500 Server Error for url: http://api:8000/cart", "smoke --docs https://far.example.com"),
        ("Server error '500 Internal Server Error' for url 'http://testserver/' See https://far.example.com/500", ""),
        ("Failed to connect to host.docker.internal port 80", ""),
        ("Failed to connect to shop.localtest.me port 80", ""),
        ("Error: connect ECONNREFUSED 172.17.0.2:5432", ""),
        ("Could not resolve host: postgres", ""),
    ],
)
def test_the_jobs_own_server_is_not_outside(message, command):
    finding = of_a_step(message, command)
    assert (finding.category, finding.remote_host, finding.points_outside) == ("network", None, False)


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ("404 Client Error: Not Found for url: https://far.example.com/a", ""),
        ("certificate verify failed for https://far.example.com", ""),
        ("HTTP Error 500: Internal Server Error. See https://far.example.com/errors", ""),
        ("HTTP Error 500: Internal Server Error", "curl -O https://far.example.com/a && ./smoke"),
        ("Connection reset while writing to rates.json", ""),
        (
            "Could not resolve host: far.example.com",
            'if [ "$RUNNER_OS" = Linux ]; then curl https://far.example.com; fi',
        ),
        (CURL_500, "curl https://far.example.com/a https://other.example.com/b"),
    ],
)
def test_no_host_is_named_on_a_guess(message, command):
    assert of_a_step(message, command).remote_host is None


def test_a_test_that_names_no_host_talks_to_its_own_server():
    finding = of_a_test("urllib.error.HTTPError: HTTP Error 500: Internal Server Error")
    assert (finding.category, finding.remote_host, finding.points_outside) == ("network", None, False)


def test_the_exception_around_a_sockets_error_names_the_host():
    root = "[Errno -3] Temporary failure in name resolution"
    shown = f"socket.gaierror: {root}\nConnectionError: HTTPSConnectionPool(host='far.shop.org'): Max retries exceeded"
    assert to_finding(Failure(root, shown, test="test_a"), "cause").remote_host == "far.shop.org"


def test_a_test_that_reaches_for_a_made_up_host_has_lost_its_mock():
    assert of_a_test("OSError: Failed to connect to api.example.com").remote_host is None


def test_a_tool_may_name_the_host_on_its_next_line():
    said = [
        "npm error code ECONNRESET",
        "npm error request to https://far.example.com/a failed, reason: socket hang up",
    ]
    assert to_finding(Failure(said[0], "\n".join(said), phase="step"), "cause").remote_host == "far.example.com"


def test_an_outage_and_the_jobs_own_server_are_two_causes():
    commands = ("curl https://far.example.com", "curl localhost:80", "./ci.sh")
    assert len({of_a_step(CURL_500, command).fingerprint for command in commands}) == 3


@pytest.mark.parametrize(
    "message",
    [
        "NameError: name 'getaddrinfo' is not defined",
        "KeyError: 'ECONNRESET'",
        "AttributeError: module 'socket' has no attribute 'ConnectionResetError'",
        "TypeError: retry() got an unexpected keyword argument 'read_timeout'",
        "TypeError: client.onConnectionReset is not a function",
        "ValueError: unknown state 'connection refused'",
        "FileNotFoundError: [Errno 2] No such file or directory: 'cases/enospc/a.json'",
        "RuntimeError: The hosted runner lost communication with the server.",
    ],
)
def test_a_name_or_a_quotation_is_no_symptom(message):
    assert of_a_test(message).category == "error"


def test_a_short_test_name_takes_nothing_out_of_its_message():
    assert to_finding(Failure("Address already in use", test="a"), "cause").category == "race"


def test_a_tests_own_name_is_no_symptom():
    test = "cart retries when the connection reset"
    assert to_finding(Failure(f"{test} threw", test=test), "cause").category == "error"


@pytest.mark.parametrize(
    ("message", "category", "fault"),
    [
        ("The hosted runner lost communication with the server.", "infra", "failed"),
        ("Failed to resolve action download info.", "infra", "failed"),
        ("Service Unavailable", "infra", "failed"),
        ("Failed to download action 'https://a.example/b'. Error: 404 (Not Found).", "build", "invalid"),
        ("The job was not started because recent account payments have failed", "infra", "refused"),
        ("Unable to resolve action `acme/lint@v9`, unable to find version `v9`", "build", "invalid"),
        ("The workflow could not start", "build", "invalid"),
        ("System.IO.IOException: No space left on device", "resource", None),
    ],
)
def test_only_ci_can_say_that_ci_failed(message, category, fault):
    said = of_a_step(message, by_ci=True)
    assert (said.category, said.ci_fault) == (category, fault)
    assert of_a_step(message).ci_fault is None


def values(message, under=""):
    return to_finding(Failure(message, f"{message}\n{under}", test="test_a", assertion=True), "cause").values


@pytest.mark.parametrize(
    ("message", "under"),
    [
        ("assert {} == 8", ""),
        ("assert <Cart at 0x{id}> has {}", ""),
        ("expect(received).toBe(expected)", "Expected: 8\nReceived: {}\n at a.js:{id}"),
        ("assertion `left == right` failed", "  left: {}\n right: 8"),
        ("Failed example: total()", "Expected:\n    8\nGot:\n    {}"),
        ("expect(received).toEqual(expected)", '- Expected\n+ Received\n-  "n": 8,\n+  "n": {},'),
    ],
)
def test_an_assertions_values_differ_only_when_it_showed_others(message, under):
    def shown(got, run):
        return values(message.format(got, id=run), under.format(got, id=run))

    assert shown(7, 1111) == shown(7, 2222) != shown(0, 1111)


@pytest.mark.parametrize(
    ("usual", "again", "new"),
    [
        ("RuntimeError: pid 12 got 7 rows", "RuntimeError: pid 34 got 7 rows", "RuntimeError: pid 12 got 0 rows"),
        ("OSError: no /tmp/abc/a.toml", "OSError: no /tmp/xyz/a.toml", "OSError: no /etc/shop/a.toml"),
        ("OSError: no /home/runner/work/a/a/b/a.toml", "OSError: no D:\\a\\a\\a\\b\\a.toml", "OSError: no /b/c/a.toml"),
    ],
)
def test_an_errors_values_are_what_its_fingerprint_leaves_out(usual, again, new):
    usual, again, new = map(of_a_test, (usual, again, new))
    assert usual.fingerprint == again.fingerprint == new.fingerprint
    assert usual.values == again.values != new.values


@pytest.mark.parametrize(
    ("failure", "is_general"),
    [
        (Failure("Some tests failed", phase="step"), True),
        (Failure("The job has exceeded the maximum execution time of 1h", phase="step"), True),
        (Failure("", test="test_a"), True),
        (Failure("database is locked", phase="step"), False),
        (Failure("Error: the emulator did not boot", phase="step"), False),
        (Failure("no rate", test="test_a"), False),
    ],
)
def test_a_failure_that_any_bug_could_give_is_general(failure, is_general):
    assert to_finding(failure, "cause").is_general is is_general


def test_a_stored_finding_is_described_without_its_log():
    parts = (("error", "KeyError"), ("file", "db.py"), ("function", "save"))
    finding = described(Finding("0" * 12, "cause", "test_a", "KeyError", "'a'", "", "call", "error", parts=parts))
    assert (finding.title, finding.location) == ("KeyError in save", ("db.py", None, "save"))
