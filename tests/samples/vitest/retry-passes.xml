<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="2" failures="0" errors="0" time="0.005947382">
    <testsuite name="test/retry.test.js" timestamp="2026-12-25T13:07:34.456Z" hostname="runner" tests="2" failures="0" errors="0" skipped="1" time="0.005947382">
        <testcase classname="test/retry.test.js" name="second try" time="0.004960995">
        </testcase>
        <testcase classname="test/retry.test.js" name="never" time="0">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
