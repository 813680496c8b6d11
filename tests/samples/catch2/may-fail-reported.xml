<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="cart_test" errors="2" failures="3" tests="6" hostname="runner" time="0.000" timestamp="2026-12-26T13:32:40Z">
    <testcase classname="cart_test.global" name="logs an error" time="0.000" status="run"/>
    <testcase classname="cart_test.global" name="adds prices/of two items" time="0.000" status="run">
      <failure message="Total(1, 2) == 3" type="CHECK">
FAILED:
  CHECK( Total(1, 2) == 3 )
with expansion:
  4 == 3
in cents
at /home/runner/work/app/app/cart_test.cc:11
      </failure>
      <failure message="Total(2, 2) &lt; 5" type="CHECK">
FAILED:
  CHECK( Total(2, 2) &lt; 5 )
with expansion:
  5 &lt; 5
in cents
at /home/runner/work/app/app/cart_test.cc:12
      </failure>
    </testcase>
    <testcase classname="cart_test.global" name="parses a quantity" time="0.000" status="run">
      <error message="Quantity() == 2" type="REQUIRE">
FAILED:
  REQUIRE( Quantity() == 2 )
bad quantity
at /home/runner/work/app/app/cart_test.cc:15
      </error>
    </testcase>
    <testcase classname="cart_test.global" name="loads the rates" time="0.000" status="run">
      <error type="TEST_CASE">
FAILED:
bad quantity
at /home/runner/work/app/app/cart_test.cc:16
      </error>
    </testcase>
    <testcase classname="cart_test.global" name="opens the till" time="0.000" status="run">
      <failure type="FAIL">
FAILED:
the till is locked
at /home/runner/work/app/app/cart_test.cc:17
      </failure>
    </testcase>
    <testcase classname="cart_test.global" name="rounds halves" time="0.000" status="run">
      <skipped message="TEST_CASE tagged with !mayfail"/>
      <failure message="Total(0, 0) == 0" type="CHECK">
FAILED:
  CHECK( Total(0, 0) == 0 )
with expansion:
  1 == 0
at /home/runner/work/app/app/cart_test.cc:18
      </failure>
    </testcase>
    <system-out/>
    <system-err/>
  </testsuite>
</testsuites>
