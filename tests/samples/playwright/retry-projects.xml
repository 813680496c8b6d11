<testsuites id="" name="" tests="6" failures="0" skipped="0" errors="3" time="14.596502999999998">
<testsuite name="e2e/retry.spec.js" timestamp="2026-12-26T07:34:25.546Z" hostname="runner" tests="3" failures="0" skipped="0" time="0.038" errors="1">
<testcase name="second try" classname="e2e/retry.spec.js" time="0.008">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-second-try-desktop/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="one browser" classname="e2e/retry.spec.js" time="0.005">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-one-browser-desktop/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="worse again" classname="e2e/retry.spec.js" time="0.025">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-worse-again-desktop/error-context.md]]

[[ATTACHMENT|test-results/e2e-retry-worse-again-desktop-retry1/error-context.md]]
]]>
</system-out>
<error message="peer closed the connection" type="Error">
<![CDATA[  [desktop] › e2e/retry.spec.js:9:1 › worse again ──────────────────────────────────────────────────

    Error: peer closed the connection

       8 | });
       9 | test("worse again", ({}, info) => {
    > 10 |   if (info.retry === 0) throw new Error("peer closed the connection");
         |                               ^
      11 |   expect(2 + 2).toBe(5);
      12 | });
      13 |
        at /home/runner/work/app/app/e2e/retry.spec.js:10:31

    Error Context: test-results/e2e-retry-worse-again-desktop/error-context.md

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

    Error Context: test-results/e2e-retry-worse-again-desktop-retry1/error-context.md
]]>
</error>
</testcase>
</testsuite>
<testsuite name="e2e/retry.spec.js" timestamp="2026-12-26T07:34:25.546Z" hostname="runner" tests="3" failures="0" skipped="0" time="0.104" errors="2">
<testcase name="second try" classname="e2e/retry.spec.js" time="0.036">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-second-try-phone/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="one browser" classname="e2e/retry.spec.js" time="0.023">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-one-browser-phone/error-context.md]]

[[ATTACHMENT|test-results/e2e-retry-one-browser-phone-retry1/error-context.md]]
]]>
</system-out>
<error message="no room for the menu" type="Error">
<![CDATA[  [phone] › e2e/retry.spec.js:6:1 › one browser ────────────────────────────────────────────────────

    Error: no room for the menu

       5 | });
       6 | test("one browser", ({}, info) => {
    >  7 |   if (info.retry === 0 || info.project.name === "phone") throw new Error("no room for the menu");
         |                                                                ^
       8 | });
       9 | test("worse again", ({}, info) => {
      10 |   if (info.retry === 0) throw new Error("peer closed the connection");
        at /home/runner/work/app/app/e2e/retry.spec.js:7:64

    Error Context: test-results/e2e-retry-one-browser-phone/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: no room for the menu

       5 | });
       6 | test("one browser", ({}, info) => {
    >  7 |   if (info.retry === 0 || info.project.name === "phone") throw new Error("no room for the menu");
         |                                                                ^
       8 | });
       9 | test("worse again", ({}, info) => {
      10 |   if (info.retry === 0) throw new Error("peer closed the connection");
        at /home/runner/work/app/app/e2e/retry.spec.js:7:64

    Error Context: test-results/e2e-retry-one-browser-phone-retry1/error-context.md
]]>
</error>
</testcase>
<testcase name="worse again" classname="e2e/retry.spec.js" time="0.045">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-worse-again-phone/error-context.md]]

[[ATTACHMENT|test-results/e2e-retry-worse-again-phone-retry1/error-context.md]]
]]>
</system-out>
<error message="peer closed the connection" type="Error">
<![CDATA[  [phone] › e2e/retry.spec.js:9:1 › worse again ────────────────────────────────────────────────────

    Error: peer closed the connection

       8 | });
       9 | test("worse again", ({}, info) => {
    > 10 |   if (info.retry === 0) throw new Error("peer closed the connection");
         |                               ^
      11 |   expect(2 + 2).toBe(5);
      12 | });
      13 |
        at /home/runner/work/app/app/e2e/retry.spec.js:10:31

    Error Context: test-results/e2e-retry-worse-again-phone/error-context.md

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

    Error Context: test-results/e2e-retry-worse-again-phone-retry1/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>