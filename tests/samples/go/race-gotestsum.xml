<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="3" errors="0" time="1.129328">
	<testsuite tests="3" failures="3" time="0.335000" name="example.com/app/both" timestamp="2026-12-26T07:38:38Z">
		<properties>
			<property name="go.version" value="go1.26.3 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/app/both" name="TestRace" time="0.050000">
			<failure message="Failed" type="">=== RUN   TestRace&#xA;=== PAUSE TestRace&#xA;=== CONT  TestRace&#xA;    testing.go:1712: race detected during execution of test&#xA;--- FAIL: TestRace (0.05s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/both" name="TestOwnBug" time="0.300000">
			<failure message="Failed" type="">=== RUN   TestOwnBug&#xA;=== PAUSE TestOwnBug&#xA;=== CONT  TestOwnBug&#xA;==================&#xA;WARNING: DATA RACE&#xA;Read at 0x0000007f2470 by goroutine 7:&#xA;  example.com/app/both.restock()&#xA;      /home/runner/work/app/app/both/both_test.go:12 +0xe4&#xA;  example.com/app/both.TestRace()&#xA;      /home/runner/work/app/app/both/both_test.go:20 +0xd7&#xA;  testing.tRunner()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2036 +0x21c&#xA;  testing.(*T).Run.gowrap1()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2101 +0x38&#xA;&#xA;Previous write at 0x0000007f2470 by goroutine 10:&#xA;  example.com/app/both.restock()&#xA;      /home/runner/work/app/app/both/both_test.go:12 +0x48&#xA;  example.com/app/both.TestRace.func1()&#xA;      /home/runner/work/app/app/both/both_test.go:18 +0xe&#xA;&#xA;Goroutine 7 (running) created at:&#xA;  testing.(*T).Run()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2101 +0xb12&#xA;  testing.runTests.func1()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2585 +0x84&#xA;  testing.tRunner()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2036 +0x21c&#xA;  testing.runTests()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2583 +0x9e9&#xA;  testing.(*M).Run()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2443 +0xf4b&#xA;  main.main()&#xA;      _testmain.go:58 +0x164&#xA;&#xA;Goroutine 10 (finished) created at:&#xA;  example.com/app/both.TestRace()&#xA;      /home/runner/work/app/app/both/both_test.go:18 +0xcc&#xA;  testing.tRunner()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2036 +0x21c&#xA;  testing.(*T).Run.gowrap1()&#xA;      /opt/hostedtoolcache/go/src/testing/testing.go:2101 +0x38&#xA;==================&#xA;    both_test.go:32: got 4, want 5&#xA;    testing.go:1712: race detected during execution of test&#xA;--- FAIL: TestOwnBug (0.30s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/both" name="TestBystander" time="0.300000">
			<failure message="Failed" type="">=== RUN   TestBystander&#xA;=== PAUSE TestBystander&#xA;=== CONT  TestBystander&#xA;    testing.go:1712: race detected during execution of test&#xA;--- FAIL: TestBystander (0.30s)&#xA;</failure>
		</testcase>
	</testsuite>
</testsuites>