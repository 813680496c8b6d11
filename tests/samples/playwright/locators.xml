<testsuites id="" name="" tests="3" failures="1" skipped="0" errors="2" time="21.955201">
<testsuite name="e2e/page.spec.js" timestamp="2026-12-26T07:33:31.177Z" hostname="runner" tests="3" failures="1" skipped="0" time="12.537" errors="2">
<testcase name="pays" classname="e2e/page.spec.js" time="8.281">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-page-pays/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 8000ms exceeded." type="Error">
<![CDATA[  e2e/page.spec.js:5:1 › pays ──────────────────────────────────────────────────────────────────────

    Test timeout of 8000ms exceeded.

    Error: locator.click: Test timeout of 8000ms exceeded.
    Call log:
      - waiting for getByRole('button', { name: 'Pay' })


       5 | test("pays", async ({ page }) => {
       6 |   test.setTimeout(8000);
    >  7 |   await page.getByRole("button", { name: "Pay" }).click();
         |                                                   ^
       8 | });
       9 | test("shows the total", async ({ page }) => {
      10 |   await expect(page.getByTestId("total")).toBeVisible({ timeout: 300 });
        at /home/runner/work/app/app/e2e/page.spec.js:7:51

    Error Context: test-results/e2e-page-pays/error-context.md
]]>
</error>
</testcase>
<testcase name="shows the total" classname="e2e/page.spec.js" time="1.631">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-page-shows-the-total/error-context.md]]
]]>
</system-out>
<failure message="expect(locator).toBeVisible() failed" type="expect.toBeVisible">
<![CDATA[  e2e/page.spec.js:9:1 › shows the total ───────────────────────────────────────────────────────────

    Error: expect(locator).toBeVisible() failed

    Locator: getByTestId('total')
    Expected: visible
    Timeout: 300ms
    Error: element(s) not found

    Call log:
      - Expect "toBeVisible" getByTestId('total') with timeout 300ms
      - waiting for getByTestId('total')


       8 | });
       9 | test("shows the total", async ({ page }) => {
    > 10 |   await expect(page.getByTestId("total")).toBeVisible({ timeout: 300 });
         |                                           ^
      11 | });
      12 | test("signs in", async ({ page }) => {
      13 |   await page.locator("#user").fill("ann", { timeout: 300 });
        at /home/runner/work/app/app/e2e/page.spec.js:10:43

    Error Context: test-results/e2e-page-shows-the-total/error-context.md
]]>
</failure>
</testcase>
<testcase name="signs in" classname="e2e/page.spec.js" time="2.625">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-page-signs-in/error-context.md]]
]]>
</system-out>
<error message="locator.fill: Timeout 300ms exceeded." type="TimeoutError">
<![CDATA[  e2e/page.spec.js:12:1 › signs in ─────────────────────────────────────────────────────────────────

    TimeoutError: locator.fill: Timeout 300ms exceeded.
    Call log:
      - waiting for locator('#user')


      11 | });
      12 | test("signs in", async ({ page }) => {
    > 13 |   await page.locator("#user").fill("ann", { timeout: 300 });
         |                               ^
      14 | });
      15 |
        at /home/runner/work/app/app/e2e/page.spec.js:13:31

    Error Context: test-results/e2e-page-signs-in/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>