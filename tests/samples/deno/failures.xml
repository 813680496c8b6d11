<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="deno test" tests="5" failures="4" errors="0" time="0.155">
    <testsuite name="./cart_test.js" tests="5" disabled="0" errors="0" failures="4">
        <testcase name="logs an error" classname="./cart_test.js" time="0.045" line="4" col="6">
        </testcase>
        <testcase name="adds prices" classname="./cart_test.js" time="0.002" line="5" col="6">
            <failure message="Uncaught AssertionError: Expected values to be strictly equal:

4 !== 3
">AssertionError: Expected values to be strictly equal:

4 !== 3

Deno.test(&quot;adds prices&quot;, () =&gt; assert.strictEqual(total([1, 2]), 3));
                                      ^
    at file:///home/runner/work/app/app/cart_test.js:5:39</failure>
        </testcase>
        <testcase name="receipt" classname="./cart_test.js" time="0.001" line="6" col="6">
            <failure message="1 test step failed">1 test step failed.</failure>
        </testcase>
        <testcase name="waits for stock" classname="./cart_test.js" time="0.000" line="9" col="6">
            <failure message="Leaks detected">Leaks detected:
  - A timer was started in this test, but never completed. This is often caused by not calling `clearTimeout`.
To get more details where leaks occurred, run again with the --trace-leaks flag.</failure>
        </testcase>
        <testcase name="receipt &gt; names the owner" classname="./cart_test.js" time="0.000" line="7" col="11">
            <failure message="Uncaught TypeError: Cannot read properties of undefined (reading &apos;name&apos;)">TypeError: Cannot read properties of undefined (reading &apos;name&apos;)
export const owner = (order) =&gt; order.customer.name;
                                               ^
    at owner (file:///home/runner/work/app/app/cart.js:2:48)
    at file:///home/runner/work/app/app/cart_test.js:7:41
    at innerWrapped (ext:cli/40_test.js:232:11)
    at exitSanitizer (ext:cli/40_test.js:148:33)
    at Object.outerWrapped [as fn] (ext:cli/40_test.js:175:20)
    at TestContext.step (ext:cli/40_test.js:610:37)
    at file:///home/runner/work/app/app/cart_test.js:7:11</failure>
        </testcase>
    </testsuite>
</testsuites>
