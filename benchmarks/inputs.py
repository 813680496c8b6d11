"""Large inputs, made from a seed."""

import random

from tests.logs import ZOMBIE

ROUTINE = (
    ["tests/unit/test_part{0}.py::test_case_{1}[{0}] PASSED [ 41%]"] * 800
    + ["INFO worker-{0} finished batch {1} in 0.{0}s"] * 199
    + ["ERROR request {1} timed out, trying the next server"]
)


def stamped(lines):
    return "".join(f"2026-03-04T05:06:07.{number % 10**7:07}Z {line}\n" for number, line in enumerate(lines)).encode()


def routine_log(path, megabytes):
    """Passing tests and chatter, with one real failure in the middle."""
    rng = random.Random(1)
    block = stamped(rng.choice(ROUTINE).format(rng.randrange(400), rng.randrange(10**5)) for _ in range(12_000))
    half = [block] * round(megabytes * 1e6 / len(block) / 2)
    with path.open("wb") as file:
        file.writelines([*half, stamped(ZOMBIE.splitlines()), *half])
    return path


def pytest_report(number):
    return (
        f"tests/test_{number // 50}.py:4: in test_{number}\n    save(order)\n"
        f"shop/store.py:9: in save_{number % 97}\n    raise KeyError(key)\nE   KeyError: 'field_{number}'"
    )


def failing_log(path, failures):
    reports = [f"{f' test_{number} ':_^80}\n{pytest_report(number)}" for number in range(failures)]
    summary = [f"FAILED tests/test_{number // 50}.py::test_{number} - KeyError" for number in range(failures)]
    text = "\n".join(["==== FAILURES ====", *reports, "==== short test summary info ====", *summary])
    path.write_bytes(stamped([*text.split("\n"), "##[error]Process completed with exit code 1."]))
    return path


def junit_file(path, megabytes):
    """One case in a hundred fails."""
    output = "<system-out>" + "a line that the test printed\n" * 6 + "</system-out>"
    with path.open("w") as file:
        file.write('<testsuites><testsuite name="pytest">')
        size = number = 0
        while size < megabytes * 1e6:
            inside = output if number % 100 else f'<failure message="KeyError">{pytest_report(number)}</failure>'
            size += file.write(
                f'<testcase classname="tests.test_{number // 50}" name="test_{number}">{inside}</testcase>'
            )
            number += 1
        file.write("</testsuite></testsuites>")
    return path
