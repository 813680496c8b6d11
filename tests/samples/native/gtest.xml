<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="4" disabled="0" errors="0" time="0.002" timestamp="2026-12-25T13:08:31.353" name="AllTests">
  <testsuite name="Cart" tests="4" failures="3" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-25T13:08:31.353">
    <testcase name="LogsError" file="/home/runner/work/app/app/cart_test.cc" line="9" status="run" result="completed" time="0" timestamp="2026-12-25T13:08:31.353" classname="Cart" />
    <testcase name="AddsPrices" file="/home/runner/work/app/app/cart_test.cc" line="10" status="run" result="completed" time="0" timestamp="2026-12-25T13:08:31.353" classname="Cart">
      <failure message="/home/runner/work/app/app/cart_test.cc:11&#x0A;Expected equality of these values:&#x0A;  Total(1, 2)&#x0A;    Which is: 4&#x0A;  3" type=""><![CDATA[/home/runner/work/app/app/cart_test.cc:11
Expected equality of these values:
  Total(1, 2)
    Which is: 4
  3]]></failure>
      <failure message="/home/runner/work/app/app/cart_test.cc:12&#x0A;Expected: (Total(2, 2)) &lt; (5), actual: 5 vs 5&#x0A;over the limit" type=""><![CDATA[/home/runner/work/app/app/cart_test.cc:12
Expected: (Total(2, 2)) < (5), actual: 5 vs 5
over the limit]]></failure>
    </testcase>
    <testcase name="IsEmpty" file="/home/runner/work/app/app/cart_test.cc" line="14" status="run" result="completed" time="0" timestamp="2026-12-25T13:08:31.353" classname="Cart">
      <failure message="/home/runner/work/app/app/cart_test.cc:14&#x0A;Value of: Total(0, 0) == 0&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[/home/runner/work/app/app/cart_test.cc:14
Value of: Total(0, 0) == 0
  Actual: false
Expected: true]]></failure>
    </testcase>
    <testcase name="ParsesQuantity" file="/home/runner/work/app/app/cart_test.cc" line="15" status="run" result="completed" time="0.002" timestamp="2026-12-25T13:08:31.353" classname="Cart">
      <failure message="unknown file&#x0A;C++ exception with description &quot;bad quantity&quot; thrown in the test body." type=""><![CDATA[unknown file
C++ exception with description "bad quantity" thrown in the test body.]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Small/Parity" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-25T13:08:31.355">
    <testcase name="IsEven/0" value_param="2" file="/home/runner/work/app/app/cart_test.cc" line="18" status="run" result="completed" time="0" timestamp="2026-12-25T13:08:31.355" classname="Small/Parity" />
    <testcase name="IsEven/1" value_param="3" file="/home/runner/work/app/app/cart_test.cc" line="18" status="run" result="completed" time="0" timestamp="2026-12-25T13:08:31.355" classname="Small/Parity">
      <failure message="/home/runner/work/app/app/cart_test.cc:18&#x0A;Expected equality of these values:&#x0A;  GetParam() % 2&#x0A;    Which is: 1&#x0A;  0" type=""><![CDATA[/home/runner/work/app/app/cart_test.cc:18
Expected equality of these values:
  GetParam() % 2
    Which is: 1
  0]]></failure>
    </testcase>
  </testsuite>
</testsuites>
