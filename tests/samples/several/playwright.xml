<testsuites id="" name="" tests="1" failures="1" skipped="0" errors="0" time="1.7683820000000001">
<testsuite name="cart.spec.js" timestamp="2026-12-26T11:32:59.184Z" hostname="runner" tests="1" failures="1" skipped="0" time="0.03" errors="0">
<testcase name="checks every field" classname="cart.spec.js" time="0.03">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-checks-every-field/error-context.md]]

[[ATTACHMENT|test-results/cart-checks-every-field-retry1/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  cart.spec.js:3:1 › checks every field ────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      3 | test("checks every field", () => {
      4 |   const cart = { total: 1, count: 1 };
    > 5 |   expect.soft(cart.total).toBe(2);
        |                           ^
      6 |   expect.soft(cart.count).toBe(2);
      7 | });
      8 |
        at /home/runner/work/app/app/cart.spec.js:5:27

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      4 |   const cart = { total: 1, count: 1 };
      5 |   expect.soft(cart.total).toBe(2);
    > 6 |   expect.soft(cart.count).toBe(2);
        |                           ^
      7 | });
      8 |
        at /home/runner/work/app/app/cart.spec.js:6:27

    Error Context: test-results/cart-checks-every-field/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      3 | test("checks every field", () => {
      4 |   const cart = { total: 1, count: 1 };
    > 5 |   expect.soft(cart.total).toBe(2);
        |                           ^
      6 |   expect.soft(cart.count).toBe(2);
      7 | });
      8 |
        at /home/runner/work/app/app/cart.spec.js:5:27

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      4 |   const cart = { total: 1, count: 1 };
      5 |   expect.soft(cart.total).toBe(2);
    > 6 |   expect.soft(cart.count).toBe(2);
        |                           ^
      7 | });
      8 |
        at /home/runner/work/app/app/cart.spec.js:6:27

    Error Context: test-results/cart-checks-every-field-retry1/error-context.md
]]>
</failure>
</testcase>
</testsuite>
</testsuites>