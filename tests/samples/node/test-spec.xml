<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="logs an error" time="0.002367" classname="test"/>
	<testcase name="adds prices" time="0.001441" classname="test" failure="Expected values to be strictly equal:4 !== 3">
		<failure type="testCodeFailure" message="Expected values to be strictly equal:4 !== 3">
[Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

4 !== 3
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  4 !== 3
  
      at TestContext.&lt;anonymous> (/home/runner/work/app/app/test/cart.test.js:6:34)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 4,
    expected: 3,
    operator: 'strictEqual'
  }
}
		</failure>
	</testcase>
	<testsuite name="receipt" time="0.053007" disabled="0" errors="0" tests="2" failures="2" skipped="0" hostname="runner">
		<testcase name="names the owner" time="0.000261" classname="test" failure="Cannot read properties of undefined (reading 'name')">
			<failure type="testCodeFailure" message="Cannot read properties of undefined (reading 'name')">
Error [ERR_TEST_FAILURE]: Cannot read properties of undefined (reading 'name')
    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: TypeError [Error]: Cannot read properties of undefined (reading 'name')
      at exports.owner (/home/runner/work/app/app/src/cart.js:2:43)
      at TestContext.&lt;anonymous> (/home/runner/work/app/app/test/cart.test.js:8:31)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
}
			</failure>
		</testcase>
		<testcase name="waits for stock" time="0.051890" classname="test" failure="test timed out after 50ms">
			<failure type="testTimeoutFailure" message="test timed out after 50ms">
[Error [ERR_TEST_FAILURE]: test timed out after 50ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 50ms' }
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 4 -->
	<!-- suites 1 -->
	<!-- pass 1 -->
	<!-- fail 2 -->
	<!-- cancelled 1 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 413.528288 -->
</testsuites>
