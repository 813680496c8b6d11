<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="1" failures="0" errors="0" uuid="1d35d9db-f716-406c-bc61-919e80b201af" timestamp="2026-12-25T13:07:26.565+00:00" time="0.027">
    <testsuite name="app::retry" tests="1" disabled="0" errors="0" failures="0">
        <testcase name="second_try" classname="app::retry" timestamp="2026-12-25T13:07:26.580+00:00" time="0.012">
            <flakyFailure timestamp="2026-12-25T13:07:26.568+00:00" time="0.009" message="thread &apos;second_try&apos; (20410) panicked at tests/retry.rs:5:9" type="test failure with exit code 101">thread &apos;second_try&apos; (20410) panicked at tests/retry.rs:5:9:
peer closed the connection
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test second_try ... FAILED

failures:

failures:
    second_try

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;second_try&apos; (20410) panicked at tests/retry.rs:5:9:
peer closed the connection
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
    </testsuite>
</testsuites>
