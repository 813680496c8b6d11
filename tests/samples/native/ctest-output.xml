<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="5"
	failures="4"
	disabled="0"
	skipped="0"
	hostname="runner"
	time="1"
	timestamp="2026-12-25T13:08:32"
	>
	<testcase name="logs" classname="logs" time="0.00299139" status="run">
		<system-out>Running main() from ./googletest/src/gtest_main.cc
Note: Google Test filter = *LogsError
[==========] Running 1 test from 1 test suite.
[----------] Global test environment set-up.
[----------] 1 test from Cart
[ RUN      ] Cart.LogsError
error: this one is expected
[       OK ] Cart.LogsError (0 ms)
[----------] 1 test from Cart (0 ms total)

[----------] Global test environment tear-down
[==========] 1 test from 1 test suite ran. (0 ms total)
[  PASSED  ] 1 test.
</system-out>
	</testcase>
	<testcase name="cart" classname="cart" time="0.00257469" status="fail">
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
	<testcase name="crash" classname="crash" time="0.00246719" status="fail">
		<failure message=""/>
		<system-out>Running main() from ./googletest/src/gtest_main.cc
Note: Google Test filter = Crash.*
[==========] Running 1 test from 1 test suite.
[----------] Global test environment set-up.
[----------] 1 test from Crash
[ RUN      ] Crash.Segfault
</system-out>
	</testcase>
	<testcase name="config" classname="config" time="0.00156088" status="fail">
		<failure message=""/>
		<system-out>cannot read shop.conf
</system-out>
	</testcase>
	<testcase name="slow" classname="slow" time="1.00689" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
</testsuite>
