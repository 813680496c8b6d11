<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="3" errors="0" time="0.127249734">
    <testsuite name="test/hook.test.js" timestamp="2026-12-26T07:35:48.449Z" hostname="runner" tests="3" failures="3" errors="0" skipped="0" time="0.127249734">
        <testcase classname="test/hook.test.js" name="ledger &gt; opens" time="0.060054034">
            <failure message="Hook timed out in 50ms.
If this is a long-running hook, pass a timeout value as the last argument or configure it globally with &quot;hookTimeout&quot;." type="Error">
Error: Hook timed out in 50ms.
If this is a long-running hook, pass a timeout value as the last argument or configure it globally with &quot;hookTimeout&quot;.
 ❯ test/hook.test.js:4:13
            </failure>
        </testcase>
        <testcase classname="test/hook.test.js" name="ledger &gt; closes" time="0.050697725">
            <failure message="Hook timed out in 50ms.
If this is a long-running hook, pass a timeout value as the last argument or configure it globally with &quot;hookTimeout&quot;." type="Error">
Error: Hook timed out in 50ms.
If this is a long-running hook, pass a timeout value as the last argument or configure it globally with &quot;hookTimeout&quot;.
 ❯ test/hook.test.js:4:13
            </failure>
        </testcase>
        <testcase classname="test/hook.test.js" name="checks every field" time="0.014249909">
            <failure message="expected &apos;tea&apos; to contain &apos;milk&apos;" type="AssertionError">
AssertionError: expected &apos;tea&apos; to contain &apos;milk&apos;

Expected: &quot;milk&quot;
Received: &quot;tea&quot;

 ❯ test/hook.test.js:9:22
            </failure>
            <failure message="expected [ 1, 2 ] to have a length of 3 but got 2" type="AssertionError">
AssertionError: expected [ 1, 2 ] to have a length of 3 but got 2

- Expected
+ Received

- 3
+ 2

 ❯ test/hook.test.js:10:23
            </failure>
        </testcase>
    </testsuite>
</testsuites>
