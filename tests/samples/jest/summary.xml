<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="26" failures="4" errors="0" time="4.073">
  <testsuite name="cart" errors="0" failures="4" skipped="0" timestamp="2026-12-25T13:07:09" time="0.52" tests="5">
    <testcase classname="cart logs an error" name="cart logs an error" time="0.018">
    </testcase>
    <testcase classname="cart adds prices" name="cart adds prices" time="0.005">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 3
Received: 4
    at Object.toBe (/home/runner/work/app/app/test/cart.test.js:5:51)
    at Promise.finally.completed (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="cart receipt has fields" name="cart receipt has fields" time="0.007">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 1

  Object {
    &quot;id&quot;: 7,
-   &quot;paid&quot;: true,
+   &quot;paid&quot;: false,
  }
    at Object.toEqual (/home/runner/work/app/app/test/cart.test.js:8:38)
    at Promise.finally.completed (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="cart receipt names the owner" name="cart receipt names the owner" time="0.001">
      <failure>TypeError: Cannot read properties of undefined (reading &apos;name&apos;)
    at name (/home/runner/work/app/app/src/cart.js:2:43)
    at Object.owner (/home/runner/work/app/app/test/cart.test.js:10:35)
    at Promise.finally.completed (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="cart waits for stock" name="cart waits for stock" time="0.055">
      <failure>Error: thrown: &quot;Exceeded timeout of 50 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at _getError (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1985:12)
    at Array.map (&lt;anonymous&gt;)
    at makeSingleTestResult (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1915:38)
    at makeTestResults (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1945:26)
    at makeRunResult (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1876:18)
    at run (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:797:35)
    at runAndTransformResultsToJestFormat (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)

[cause]: Error: thrown: &quot;Exceeded timeout of 50 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at test (/home/runner/work/app/app/test/cart.test.js:12:3)
    at _dispatchDescribe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:626:26)
    at describe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:594:44)
    at Object.describe (/home/runner/work/app/app/test/cart.test.js:3:1)
    at ModuleExecutor.exec (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:3055:26)
    at CjsLoader.loadModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:440:36)
    at CjsLoader.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:335:12)
    at Runtime.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:4981:27)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:96:13)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:09" time="0.507" tests="1">
    <testcase classname=" passes" name=" passes" time="0.01">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.139" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.168" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.112" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.071" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.088" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:10" time="0.18" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.14" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.132" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.113" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.11" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.149" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:11" time="0.148" tests="1">
    <testcase classname=" passes" name=" passes" time="0.006">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.086" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.066" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.1" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.08" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.09" tests="1">
    <testcase classname=" passes" name=" passes" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.093" tests="1">
    <testcase classname=" passes" name=" passes" time="0.005">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.109" tests="1">
    <testcase classname=" passes" name=" passes" time="0.004">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:12" time="0.099" tests="1">
    <testcase classname=" passes" name=" passes" time="0.002">
    </testcase>
  </testsuite>
</testsuites>