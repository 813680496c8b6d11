<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="6" failures="5" errors="0" time="0.07874983">
    <testsuite name="test/cart.test.js" timestamp="2026-12-25T13:07:27.660Z" hostname="runner" tests="6" failures="5" errors="0" skipped="0" time="0.07874983">
        <testcase classname="test/cart.test.js" name="cart &gt; logs an error" time="0.004711887">
            <system-err>
error: this one is expected

            </system-err>
        </testcase>
        <testcase classname="test/cart.test.js" name="cart &gt; adds prices" time="0.011945009">
            <failure message="expected 4 to be 3 // Object.is equality" type="AssertionError">
AssertionError: expected 4 to be 3 // Object.is equality

- Expected
+ Received

- 3
+ 4

 ❯ test/cart.test.js:6:51
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="cart &gt; has fields" time="0.004765007">
            <failure message="expected { id: 7, paid: false } to deeply equal { id: 7, paid: true }" type="AssertionError">
AssertionError: expected { id: 7, paid: false } to deeply equal { id: 7, paid: true }

- Expected
+ Received

  {
    &quot;id&quot;: 7,
-   &quot;paid&quot;: true,
+   &quot;paid&quot;: false,
  }

 ❯ test/cart.test.js:7:59
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="cart &gt; names owner 1" time="0.001316196">
            <failure message="Cannot read properties of undefined (reading &apos;name&apos;)" type="TypeError">
TypeError: Cannot read properties of undefined (reading &apos;name&apos;)
 ❯ owner src/cart.js:2:48
 ❯ test/cart.test.js:8:50
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="cart &gt; names owner 2" time="0.000889797">
            <failure message="Cannot read properties of undefined (reading &apos;name&apos;)" type="TypeError">
TypeError: Cannot read properties of undefined (reading &apos;name&apos;)
 ❯ owner src/cart.js:2:48
 ❯ test/cart.test.js:8:50
            </failure>
        </testcase>
        <testcase classname="test/cart.test.js" name="cart &gt; waits for stock" time="0.053154486">
            <failure message="Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;." type="Error">
Error: Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;.
 ❯ test/cart.test.js:9:7
            </failure>
        </testcase>
    </testsuite>
</testsuites>
