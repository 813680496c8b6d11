<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="1" failures="0" errors="0" time="0.022622434">
    <testsuite name="test/rejection.test.js" timestamp="2026-12-25T13:07:31.650Z" hostname="runner" tests="1" failures="0" errors="0" skipped="0" time="0.022622434">
        <testcase classname="test/rejection.test.js" name="saves in the background" time="0.021608414">
        </testcase>
    </testsuite>
</testsuites>
