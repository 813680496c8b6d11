<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="1"
	disabled="0"
	skipped="0"
	hostname="runner"
	time="0"
	timestamp="2026-12-25T13:08:34"
	>
	<testcase name="cart" classname="cart" time="0.0036186" status="fail">
		<failure message=""/>
		<system-out>Running main() from ./googletest/src/gtest_main.cc
Note: Google Test filter = *AddsPrices
[==========] Running 1 test from 1 test suite.
[----------] Global test environment set-up.
[----------] 1 test from Cart
[ RUN      ] Cart.AddsPrices
/home/runner/work/app/app/cart_test.cc:11: Failure
Expected equality of these values:
  Total(1, 2)
    Which is: 4
  3
/home/runner/work/app/app/cart_test.cc:12: Failure
Expected: (Total(2, 2)) &lt; (5), actual: 5 vs 5
over the limit
[  FAILED  ] Cart.AddsPrices (0 ms)
[----------] 1 test from Cart (0 ms total)

[----------] Global test environment tear-down
[==========] 1 test from 1 test suite ran. (0 ms total)
[  PASSED  ] 0 tests.
[  FAILED  ] 1 test, listed below:
[  FAILED  ] Cart.AddsPrices

 1 FAILED TEST
</system-out>
	</testcase>
	<testcase name="retry" classname="retry" time="0.00150591" status="run">
		<system-out></system-out>
	</testcase>
</testsuite>
