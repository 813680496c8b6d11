<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="3" errors="0" time="0.71">
  <testsuite name="ledger" errors="0" failures="3" skipped="0" timestamp="2026-12-26T07:35:28" time="0.495" tests="3">
    <testcase classname="ledger opens" name="ledger opens" time="0.001">
      <failure>Error: thrown: &quot;Exceeded timeout of 50 ms for a hook.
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

[cause]: Error: thrown: &quot;Exceeded timeout of 50 ms for a hook.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at beforeAll (/home/runner/work/app/app/test/hook.test.js:2:3)
    at _dispatchDescribe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:626:26)
    at describe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:594:44)
    at Object.describe (/home/runner/work/app/app/test/hook.test.js:1:1)
    at ModuleExecutor.exec (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:3055:26)
    at CjsLoader.loadModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:440:36)
    at CjsLoader.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:335:12)
    at Runtime.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:4981:27)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:96:13)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="ledger closes" name="ledger closes" time="0.001">
      <failure>Error: thrown: &quot;Exceeded timeout of 50 ms for a hook.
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

[cause]: Error: thrown: &quot;Exceeded timeout of 50 ms for a hook.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at beforeAll (/home/runner/work/app/app/test/hook.test.js:2:3)
    at _dispatchDescribe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:626:26)
    at describe (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:594:44)
    at Object.describe (/home/runner/work/app/app/test/hook.test.js:1:1)
    at ModuleExecutor.exec (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:3055:26)
    at CjsLoader.loadModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:440:36)
    at CjsLoader.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:335:12)
    at Runtime.requireModule (/home/runner/work/app/app/node_modules/jest-runtime/build/index.js:4981:27)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:96:13)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="till counts" name="till counts" time="0.005">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 5
Received: 4
    at Object.toBe (/home/runner/work/app/app/test/hook.test.js:10:38)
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
      <failure>Error: drawer is still open
    at Object.&lt;anonymous&gt; (/home/runner/work/app/app/test/hook.test.js:8:11)
    at Promise.finally.completed (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusHook (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1136:40)
    at _runTestInContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1105:5)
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
  </testsuite>
</testsuites>