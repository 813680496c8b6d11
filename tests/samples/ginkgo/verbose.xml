<?xml version="1.0" encoding="UTF-8"?>
  <testsuites tests="6" disabled="2" errors="1" failures="2" time="0.007326246">
      <testsuite name="App Suite" package="/home/runner/work/app/app" tests="6" disabled="0" skipped="2" errors="1" failures="2" time="0.007326246" timestamp="2026-12-25T13:08:25">
          <properties>
              <property name="SuiteSucceeded" value="false"></property>
              <property name="SuiteHasProgrammaticFocus" value="false"></property>
              <property name="SpecialSuiteFailureReason" value=""></property>
              <property name="SuiteLabels" value="[]"></property>
              <property name="RandomSeed" value="1"></property>
              <property name="RandomizeAllSpecs" value="false"></property>
              <property name="LabelFilter" value=""></property>
              <property name="FocusStrings" value="Cart"></property>
              <property name="SkipStrings" value=""></property>
              <property name="FocusFiles" value=""></property>
              <property name="SkipFiles" value=""></property>
              <property name="FailOnPending" value="false"></property>
              <property name="FailOnEmpty" value="false"></property>
              <property name="FailFast" value="false"></property>
              <property name="FlakeAttempts" value="0"></property>
              <property name="DryRun" value="false"></property>
              <property name="ParallelTotal" value="1"></property>
              <property name="OutputInterceptorMode" value=""></property>
          </properties>
          <testcase name="[It] Cart logs an error" classname="App Suite" status="passed" time="0.000637124">
              <system-err>&gt; Enter [It] logs an error - /home/runner/work/app/app/cart_test.go:18 @ 12/25/26 13:08:25.176&#xA;error: this one is expected&#xA;&lt; Exit [It] logs an error - /home/runner/work/app/app/cart_test.go:18 @ 12/25/26 13:08:25.176 (1ms)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Cart adds prices [fast]" classname="App Suite" status="failed" time="0.001700917">
              <failure message="Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 3" type="failed">[FAILED] Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 3&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:21 @ 12/25/26 13:08:25.178&#xA;</failure>
              <system-err>&gt; Enter [It] adds prices - /home/runner/work/app/app/cart_test.go:19 @ 12/25/26 13:08:25.177&#xA;STEP: adding two prices - /home/runner/work/app/app/cart_test.go:20 @ 12/25/26 13:08:25.177&#xA;[FAILED] Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 3&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:21 @ 12/25/26 13:08:25.178&#xA;&lt; Exit [It] adds prices - /home/runner/work/app/app/cart_test.go:19 @ 12/25/26 13:08:25.178 (2ms)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Cart when empty has a first price" classname="App Suite" status="panicked" time="0.000385753">
              <error message="runtime error: index out of range [0] with length 0" type="panicked">[PANICKED] Test Panicked&#xA;In [It] at: /opt/hostedtoolcache/go/src/runtime/panic.go:236 @ 12/25/26 13:08:25.18&#xA;&#xA;runtime error: index out of range [0] with length 0&#xA;&#xA;Full Stack Trace&#xA;  example.com/app.first(...)&#xA;  &#x9;/home/runner/work/app/app/cart_test.go:10&#xA;  example.com/app.init.func1.3.1()&#xA;  &#x9;/home/runner/work/app/app/cart_test.go:24 +0xa&#xA;</error>
              <system-err>&gt; Enter [It] has a first price - /home/runner/work/app/app/cart_test.go:24 @ 12/25/26 13:08:25.179&#xA;[PANICKED] Test Panicked&#xA;In [It] at: /opt/hostedtoolcache/go/src/runtime/panic.go:236 @ 12/25/26 13:08:25.18&#xA;&#xA;runtime error: index out of range [0] with length 0&#xA;&#xA;Full Stack Trace&#xA;  example.com/app.first(...)&#xA;  &#x9;/home/runner/work/app/app/cart_test.go:10&#xA;  example.com/app.init.func1.3.1()&#xA;  &#x9;/home/runner/work/app/app/cart_test.go:24 +0xa&#xA;&lt; Exit [It] has a first price - /home/runner/work/app/app/cart_test.go:24 @ 12/25/26 13:08:25.18 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Cart with a ledger adds an entry" classname="App Suite" status="failed" time="0.000618899">
              <failure message="database is not ready" type="failed">[FAILED] database is not ready&#xA;In [BeforeEach] at: /home/runner/work/app/app/cart_test.go:27 @ 12/25/26 13:08:25.181&#xA;</failure>
              <system-err>&gt; Enter [BeforeEach] with a ledger - /home/runner/work/app/app/cart_test.go:27 @ 12/25/26 13:08:25.18&#xA;[FAILED] database is not ready&#xA;In [BeforeEach] at: /home/runner/work/app/app/cart_test.go:27 @ 12/25/26 13:08:25.181&#xA;&lt; Exit [BeforeEach] with a ledger - /home/runner/work/app/app/cart_test.go:27 @ 12/25/26 13:08:25.181 (1ms)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Retry passes on the second try" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
          <testcase name="[It] Retry never passes" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
      </testsuite>
  </testsuites>