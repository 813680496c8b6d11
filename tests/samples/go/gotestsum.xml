<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="8" failures="5" errors="0" time="0.382900">
	<testsuite tests="8" failures="5" time="0.007000" name="example.com/app/cart" timestamp="2026-12-25T13:06:57Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/app/cart" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;    cart_test.go:14: adding two prices&#xA;    cart_test.go:16: Total(1, 2) = 4, want 3&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestTable/net:_tax" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTable/net:_tax&#xA;=== PAUSE TestTable/net:_tax&#xA;=== CONT  TestTable/net:_tax&#xA;    cart_test.go:28: wrong total:&#xA;         got: 1&#xA;        want: 5&#xA;--- FAIL: TestTable/net:_tax (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestTable/empty_cart" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTable/empty_cart&#xA;=== PAUSE TestTable/empty_cart&#xA;=== CONT  TestTable/empty_cart&#xA;    cart_test.go:28: wrong total:&#xA;         got: 1&#xA;        want: 0&#xA;--- FAIL: TestTable/empty_cart (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestTable" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTable&#xA;--- FAIL: TestTable (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSilent" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSilent&#xA;--- FAIL: TestSilent (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSkipped" time="0.000000">
			<skipped message="=== RUN   TestSkipped&#xA;    cart_test.go:36: needs a printer&#xA;--- SKIP: TestSkipped (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestLogsError" time="0.000000"></testcase>
		<testcase classname="example.com/app/cart" name="TestTable/fee_only" time="0.000000"></testcase>
	</testsuite>
</testsuites>