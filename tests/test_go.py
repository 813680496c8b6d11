"""Go prints a complaint, a log line and a death much alike. None hides another, and a passing test takes no blame."""

import json

import pytest

from tests.logs import causes, step

RESET = "Connection reset by peer"
FLAKE_OF_GO = f"--- FAIL: TestLoads (0.00s)\n    a_test.go:4: read tcp: {RESET}"
WRONG_SUM = "    a_test.go:9: got 1, want 2"
LOGGED = "2026/01/02 10:11:12"
STACK_OF_GO = "\n\ngoroutine 10 [running]:\nshop.TestPays.func1()\n\t/app/a_test.go:5 +0x25"


@pytest.mark.parametrize(
    ("output", "found"),
    [
        (f"paying...--- FAIL: TestAdds (0.00s)\n{WRONG_SUM}\n{FLAKE_OF_GO}\nFAIL", [("TestAdds", "assertion"), ("TestLoads", "network")]),
        (FLAKE_OF_GO, [("TestLoads", "network"), (None, "unknown")]),
        (f"{FLAKE_OF_GO}\npanic: no till{STACK_OF_GO}", [("TestLoads", "network"), ("TestPays", "crash")]),
        (f"=== RUN   TestAdds\n{WRONG_SUM}\n{LOGGED} {RESET}", [("TestAdds", "assertion"), ("TestAdds", "network")]),
        (
            f"=== RUN   TestPays/a\n{WRONG_SUM}\n=== RUN   TestPays/b\npanic: test timed out after 2s{STACK_OF_GO}",
            [("TestPays/a", "assertion"), ("TestPays/b", "timeout")],
        ),
        (f"{LOGGED} error: {RESET}\n{LOGGED} no migrations", [(None, "error")]),
        (f"=== RUN   TestLoads\n{LOGGED} {RESET}\n--- PASS: TestLoads (0.00s)\n=== RUN   TestExits", [("TestExits", "unknown")]),
    ],
)  # fmt: skip
def test_a_go_package_that_ends_badly_hides_nothing_and_blames_no_passing_test(output, found):
    log = step(f"{output}\nFAIL\tshop\t0.004s\nFAIL", "go test ./...")
    assert [(each.test, each.category) for each in causes(log)] == found


def test_log_fatal_is_read_from_the_json_of_go_too():
    said = [
        {"Test": "TestPays", "Output": "=== RUN   TestPays\n"},
        {"Test": "TestPays", "Output": f"{LOGGED} no till\n"},
    ]
    events = [*({"Action": "output", **each} for each in said), {"Action": "fail"}]
    log = step("\n".join(json.dumps({"Package": "shop", **each}, separators=",:") for each in events))
    assert [(each.test, each.message) for each in causes(log)] == [("TestPays", f"{LOGGED} no till")]


REFUSED = "dial tcp: connection refused"


@pytest.mark.parametrize(
    ("statements", "categories"),
    [
        (["region: north", "GET /rates", f"fetch: {REFUSED}"], ["network"]),
        ([f"fetch: {REFUSED}", "removed temp bucket"], ["network"]),
        ([f"first try: {REFUSED}", "created 2 users for one email"], ["network", "assertion"]),
        ([f"mirror: {REFUSED}", "the order was accepted twice", "shutting down"], ["network", "assertion"]),
        ([f"expected no error, got {REFUSED}"], ["network"]),
        ([f"Load() error = <nil>, wantErr {REFUSED}"], ["assertion"]),
        ([f"Load() error = {REFUSED}, wantErr false"], ["network"]),
    ],
)
def test_which_statements_of_a_go_test_count(statements, categories):
    said = "\n".join(f"    a_test.go:{line}: {text}" for line, text in enumerate(statements, 1))
    assert [each.category for each in causes(step(f"--- FAIL: TestLoads (0.00s)\n{said}\nFAIL"))] == categories


def test_the_panic_of_a_go_handler_is_a_cause_beside_the_lost_connection():
    panic = f"{LOGGED} http: panic serving 127.0.0.1:40: no till{STACK_OF_GO.removeprefix(chr(10))}"
    found = causes(step(f"{panic}\n--- FAIL: TestPays (0.00s)\n    a_test.go:9: Get /till: EOF\nFAIL"))
    assert [(each.test, each.message) for each in found] == [("TestPays", "no till"), ("TestPays", "Get /till: EOF")]


@pytest.mark.parametrize(
    "output",
    [
        f"BenchmarkAdds\n{WRONG_SUM}\n--- FAIL: BenchmarkAdds",
        f"--- FAIL: FuzzAdds (0.01s)\n    --- FAIL: FuzzAdds (0.00s)\n    {WRONG_SUM}",
    ],
)
def test_a_go_benchmark_or_fuzz_test_is_one_cause_with_its_reason(output):
    assert [each.message for each in causes(step(f"{output}\nFAIL"))] == ["got 1, want 2"]
