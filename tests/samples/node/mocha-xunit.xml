<testsuite name="Mocha Tests" tests="4" failures="0" errors="4" skipped="-1" timestamp="Fri, 25 Dec 2026 13:07:43 GMT" time="0.057">
<testcase classname="cart" name="logs an error" file="/home/runner/work/app/app/test/cart.spec.js" time="0.001"/>
<testcase classname="cart" name="adds prices" file="/home/runner/work/app/app/test/cart.spec.js" time="0.001"><failure>Expected values to be strictly equal:

4 !== 3


      + expected - actual

      -4
      +3
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

4 !== 3

    at Context.&#x3C;anonymous&#x3E; (test/cart.spec.js:6:34)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="cart" name="waits for stock" file="/home/runner/work/app/app/test/cart.spec.js" time="0.051"><failure>Timeout of 50ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/home/runner/work/app/app/test/cart.spec.js)
Error: Timeout of 50ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/home/runner/work/app/app/test/cart.spec.js)
    at listOnTimeout (node:internal/timers:581:17)
    at process.processTimers (node:internal/timers:519:7)</failure></testcase>
<testcase classname="cart receipt" name="names the owner" file="/home/runner/work/app/app/test/cart.spec.js" time="0.001"><failure>Cannot read properties of undefined (reading &#x27;name&#x27;)
TypeError: Cannot read properties of undefined (reading &#x27;name&#x27;)
    at exports.owner (src/cart.js:2:43)
    at Context.&#x3C;anonymous&#x3E; (test/cart.spec.js:8:33)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="ledger" name="&#x22;before each&#x22; hook for &#x22;adds an entry&#x22;" file="/home/runner/work/app/app/test/cart.spec.js" time="0"><failure>database is not ready
Error: database is not ready
    at Context.&#x3C;anonymous&#x3E; (test/cart.spec.js:15:11)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
</testsuite>
