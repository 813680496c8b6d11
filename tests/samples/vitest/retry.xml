<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="2" failures="1" errors="0" time="0.011949148">
    <testsuite name="test/retry.test.js" timestamp="2026-12-25T13:07:33.071Z" hostname="runner" tests="2" failures="1" errors="0" skipped="0" time="0.011949148">
        <testcase classname="test/retry.test.js" name="second try" time="0.005104293">
        </testcase>
        <testcase classname="test/retry.test.js" name="never" time="0.005824052">
            <failure message="expected 4 to be 5 // Object.is equality" type="AssertionError">
AssertionError: expected 4 to be 5 // Object.is equality

- Expected
+ Received

- 5
+ 4

 ❯ test/retry.test.js:8:49
            </failure>
            <failure message="expected 4 to be 5 // Object.is equality" type="AssertionError">
AssertionError: expected 4 to be 5 // Object.is equality

- Expected
+ Received

- 5
+ 4

 ❯ test/retry.test.js:8:49
            </failure>
            <failure message="expected 4 to be 5 // Object.is equality" type="AssertionError">
AssertionError: expected 4 to be 5 // Object.is equality

- Expected
+ Received

- 5
+ 4

 ❯ test/retry.test.js:8:49
            </failure>
        </testcase>
    </testsuite>
</testsuites>
