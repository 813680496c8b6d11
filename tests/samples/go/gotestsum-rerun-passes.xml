<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="1" errors="0" time="0.863593">
	<testsuite tests="2" failures="1" time="0.005000" name="example.com/app/retry" timestamp="2026-12-25T13:06:59Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/app/retry" name="TestSecondTry" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSecondTry&#xA;    retry_test.go:11: peer closed the connection&#xA;--- FAIL: TestSecondTry (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/retry" name="TestSecondTry" time="0.000000"></testcase>
	</testsuite>
</testsuites>