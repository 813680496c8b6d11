<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="2" failures="1" errors="0" time="0.905">
  <testsuite name="undefined" errors="0" failures="1" skipped="0" timestamp="2026-12-25T13:07:03" time="0.498" tests="2">
    <testcase classname=" second try" name=" second try" time="0.001">
    </testcase>
    <testcase classname=" never" name=" never" time="0.001">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 5
Received: 4
    at Object.toBe (/home/runner/work/app/app/test/retry.test.js:7:35)
    at Promise.finally.completed (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at rerunTest (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:977:7)
    at _runTestsForDescribeBlockOnce (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:1033:5)
    at _runTestsForDescribeBlock (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/home/runner/work/app/app/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/home/runner/work/app/app/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/home/runner/work/app/app/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
</testsuites>