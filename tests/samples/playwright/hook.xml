<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="2" time="4.451435">
<testsuite name="e2e/hook.spec.js" timestamp="2026-12-26T07:33:57.946Z" hostname="runner" tests="2" failures="0" skipped="0" time="0.404" errors="2">
<testcase name="opens" classname="e2e/hook.spec.js" time="0.202">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-hook-opens/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 200ms exceeded while running &quot;beforeEach&quot; hook." type="Error">
<![CDATA[  e2e/hook.spec.js:6:1 › opens ─────────────────────────────────────────────────────────────────────

    Test timeout of 200ms exceeded while running "beforeEach" hook.

      2 |
      3 | test.describe.configure({ timeout: 200 });
    > 4 | test.beforeEach(() => new Promise(() => {}));
        |      ^
      5 |
      6 | test("opens", () => {});
      7 | test("closes", () => {});
        at /home/runner/work/app/app/e2e/hook.spec.js:4:6

    Error Context: test-results/e2e-hook-opens/error-context.md
]]>
</error>
</testcase>
<testcase name="closes" classname="e2e/hook.spec.js" time="0.202">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-hook-closes/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 200ms exceeded while running &quot;beforeEach&quot; hook." type="Error">
<![CDATA[  e2e/hook.spec.js:7:1 › closes ────────────────────────────────────────────────────────────────────

    Test timeout of 200ms exceeded while running "beforeEach" hook.

      2 |
      3 | test.describe.configure({ timeout: 200 });
    > 4 | test.beforeEach(() => new Promise(() => {}));
        |      ^
      5 |
      6 | test("opens", () => {});
      7 | test("closes", () => {});
        at /home/runner/work/app/app/e2e/hook.spec.js:4:6

    Error Context: test-results/e2e-hook-closes/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>