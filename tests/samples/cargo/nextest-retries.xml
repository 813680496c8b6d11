<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="2" failures="1" errors="0" uuid="8bad1055-2266-4655-a4ea-04b78c14a412" timestamp="2026-12-25T13:07:26.330+00:00" time="0.040">
    <testsuite name="app::retry" tests="2" disabled="0" errors="0" failures="1">
        <testcase name="second_try" classname="app::retry" timestamp="2026-12-25T13:07:26.343+00:00" time="0.018">
            <flakyFailure timestamp="2026-12-25T13:07:26.330+00:00" time="0.011" message="thread &apos;second_try&apos; (20367) panicked at tests/retry.rs:5:9" type="test failure with exit code 101">thread &apos;second_try&apos; (20367) panicked at tests/retry.rs:5:9:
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
thread &apos;second_try&apos; (20367) panicked at tests/retry.rs:5:9:
peer closed the connection
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="never" classname="app::retry" timestamp="2026-12-25T13:07:26.331+00:00" time="0.018">
            <failure message="thread &apos;never&apos; (20368) panicked at tests/retry.rs:11:5" type="test failure with exit code 101">thread &apos;never&apos; (20368) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-25T13:07:26.349+00:00" time="0.012" message="thread &apos;never&apos; (20372) panicked at tests/retry.rs:11:5" type="test failure with exit code 101">thread &apos;never&apos; (20372) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test never ... FAILED

failures:

failures:
    never

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;never&apos; (20372) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T13:07:26.363+00:00" time="0.007" message="thread &apos;never&apos; (20374) panicked at tests/retry.rs:11:5" type="test failure with exit code 101">thread &apos;never&apos; (20374) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test never ... FAILED

failures:

failures:
    never

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;never&apos; (20374) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test never ... FAILED

failures:

failures:
    never

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;never&apos; (20368) panicked at tests/retry.rs:11:5:
assertion failed: 2 + 2 == 5
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
    </testsuite>
</testsuites>
