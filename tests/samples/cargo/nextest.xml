<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="5" failures="4" errors="0" uuid="14f3bb7a-d1ab-4cdd-b1ca-15c0755e1a9b" timestamp="2026-12-25T13:07:25.519+00:00" time="0.234">
    <testsuite name="app" tests="5" disabled="0" errors="0" failures="4">
        <testcase name="tests::logs_error" classname="app" timestamp="2026-12-25T13:07:25.520+00:00" time="0.014">
        </testcase>
        <testcase name="tests::adds_prices" classname="app" timestamp="2026-12-25T13:07:25.520+00:00" time="0.014">
            <failure message="thread &apos;tests::adds_prices&apos; (20236) panicked at src/lib.rs:25:9" type="test failure with exit code 101">thread &apos;tests::adds_prices&apos; (20236) panicked at src/lib.rs:25:9:
assertion `left == right` failed
  left: 4
 right: 3
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
error: cache miss, computing
test tests::adds_prices ... FAILED

failures:

failures:
    tests::adds_prices

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 4 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::adds_prices&apos; (20236) panicked at src/lib.rs:25:9:
assertion `left == right` failed
  left: 4
 right: 3
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="tests::parses_words" classname="app" timestamp="2026-12-25T13:07:25.698+00:00" time="0.020">
            <failure message="thread &apos;tests::parses_words&apos; (20245) panicked at src/lib.rs:11:51" type="test failure with exit code 101">thread &apos;tests::parses_words&apos; (20245) panicked at src/lib.rs:11:51:
called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test tests::parses_words ... FAILED

failures:

failures:
    tests::parses_words

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 4 filtered out; finished in 0.01s

</system-out>
            <system-err>
thread &apos;tests::parses_words&apos; (20245) panicked at src/lib.rs:11:51:
called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="tests::rejects_empty" classname="app" timestamp="2026-12-25T13:07:25.717+00:00" time="0.028">
            <failure message="note: test did not panic as expected at src/lib.rs:35:8" type="test failure with exit code 101">note: test did not panic as expected at src/lib.rs:35:8</failure>
            <system-out>
running 1 test
test tests::rejects_empty - should panic ... FAILED

failures:

---- tests::rejects_empty stdout ----
note: test did not panic as expected at src/lib.rs:35:8

failures:
    tests::rejects_empty

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 4 filtered out; finished in 0.00s

</system-out>
            <system-err></system-err>
        </testcase>
        <testcase name="tests::returns_err" classname="app" timestamp="2026-12-25T13:07:25.718+00:00" time="0.035">
            <failure message="Error: &quot;database is locked&quot;" type="test failure with exit code 101">Error: &quot;database is locked&quot;</failure>
            <system-out>
running 1 test
test tests::returns_err ... FAILED

failures:

failures:
    tests::returns_err

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 4 filtered out; finished in 0.00s

</system-out>
            <system-err>Error: &quot;database is locked&quot;
</system-err>
        </testcase>
    </testsuite>
</testsuites>
