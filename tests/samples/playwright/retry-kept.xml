<testsuites id="" name="" tests="3" failures="0" skipped="0" errors="1" time="5.026279">
<testsuite name="e2e/retry.spec.js" timestamp="2026-12-26T07:34:18.905Z" hostname="runner" tests="3" failures="0" skipped="0" time="0.049" errors="1">
<testcase name="second try" classname="e2e/retry.spec.js" time="0.005">
<flakyError message="peer closed the connection" type="Error" time="0.006">
<stackTrace>
<![CDATA[Error: peer closed the connection
    at /home/runner/work/app/app/e2e/retry.spec.js:4:31]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-second-try/error-context.md]]
]]>
</system-out>
</flakyError>
</testcase>
<testcase name="one browser" classname="e2e/retry.spec.js" time="0.004">
<flakyError message="no room for the menu" type="Error" time="0.003">
<stackTrace>
<![CDATA[Error: no room for the menu
    at /home/runner/work/app/app/e2e/retry.spec.js:7:64]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-one-browser/error-context.md]]
]]>
</system-out>
</flakyError>
</testcase>
<testcase name="worse again" classname="e2e/retry.spec.js" time="0.005">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-worse-again/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.026">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 5
Received: 4
    at /home/runner/work/app/app/e2e/retry.spec.js:11:17]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-worse-again-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<error message="peer closed the connection" type="Error">
<![CDATA[  e2e/retry.spec.js:9:1 › worse again ──────────────────────────────────────────────────────────────

    Error: peer closed the connection

       8 | });
       9 | test("worse again", ({}, info) => {
    > 10 |   if (info.retry === 0) throw new Error("peer closed the connection");
         |                               ^
      11 |   expect(2 + 2).toBe(5);
      12 | });
      13 |
        at /home/runner/work/app/app/e2e/retry.spec.js:10:31

    Error Context: test-results/e2e-retry-worse-again/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 5
    Received: 4

       9 | test("worse again", ({}, info) => {
      10 |   if (info.retry === 0) throw new Error("peer closed the connection");
    > 11 |   expect(2 + 2).toBe(5);
         |                 ^
      12 | });
      13 |
        at /home/runner/work/app/app/e2e/retry.spec.js:11:17

    Error Context: test-results/e2e-retry-worse-again-retry1/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>