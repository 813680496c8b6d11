<testsuites id="" name="" tests="4" failures="2" skipped="0" errors="1" time="2.7636570000000003">
<testsuite name="e2e/cart.spec.js" timestamp="2026-12-26T07:33:26.750Z" hostname="runner" tests="4" failures="2" skipped="0" time="0.038" errors="1">
<testcase name="logs an error" classname="e2e/cart.spec.js" time="0.004">
<system-err>
<![CDATA[error: this one is expected
]]>
</system-err>
</testcase>
<testcase name="cart › adds prices" classname="e2e/cart.spec.js" time="0.014">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-cart-cart-adds-prices/error-context.md]]
]]>
</system-out>
<system-err>
<![CDATA[(node:14206) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
(Use `node --trace-warnings ...` to show where the warning was created)
]]>
</system-err>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  e2e/cart.spec.js:5:3 › cart › adds prices ────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 4
    Received: 3

      3 | test("logs an error", () => console.error("error: this one is expected"));
      4 | test.describe("cart", () => {
    > 5 |   test("adds prices", () => expect(1 + 2).toBe(4));
        |                                           ^
      6 |   test("names the owner", () => ({}).customer.name);
      7 | });
      8 | test("checks every field", () => {
        at /home/runner/work/app/app/e2e/cart.spec.js:5:43

    Error Context: test-results/e2e-cart-cart-adds-prices/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › names the owner" classname="e2e/cart.spec.js" time="0.008">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-cart-cart-names-the-owner/error-context.md]]
]]>
</system-out>
<error message="Cannot read properties of undefined (reading &apos;name&apos;)" type="TypeError">
<![CDATA[  e2e/cart.spec.js:6:3 › cart › names the owner ────────────────────────────────────────────────────

    TypeError: Cannot read properties of undefined (reading 'name')

      4 | test.describe("cart", () => {
      5 |   test("adds prices", () => expect(1 + 2).toBe(4));
    > 6 |   test("names the owner", () => ({}).customer.name);
        |                                               ^
      7 | });
      8 | test("checks every field", () => {
      9 |   expect.soft("tea").toContain("milk");
        at /home/runner/work/app/app/e2e/cart.spec.js:6:47

    Error Context: test-results/e2e-cart-cart-names-the-owner/error-context.md
]]>
</error>
</testcase>
<testcase name="checks every field" classname="e2e/cart.spec.js" time="0.012">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-cart-checks-every-field/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toContain(expected) // indexOf" type="expect.toContain">
<![CDATA[  e2e/cart.spec.js:8:1 › checks every field ────────────────────────────────────────────────────────

    Error: expect(received).toContain(expected) // indexOf

    Expected substring: "milk"
    Received string:    "tea"

       7 | });
       8 | test("checks every field", () => {
    >  9 |   expect.soft("tea").toContain("milk");
         |                      ^
      10 |   expect.soft([1, 2]).toHaveLength(3);
      11 | });
      12 |
        at /home/runner/work/app/app/e2e/cart.spec.js:9:22

    Error: expect(received).toHaveLength(expected)

    Expected length: 3
    Received length: 2
    Received array:  [1, 2]

       8 | test("checks every field", () => {
       9 |   expect.soft("tea").toContain("milk");
    > 10 |   expect.soft([1, 2]).toHaveLength(3);
         |                       ^
      11 | });
      12 |
        at /home/runner/work/app/app/e2e/cart.spec.js:10:23

    Error Context: test-results/e2e-cart-checks-every-field/error-context.md
]]>
</failure>
</testcase>
</testsuite>
</testsuites>