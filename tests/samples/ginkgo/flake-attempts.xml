<?xml version="1.0" encoding="UTF-8"?>
  <testsuites tests="6" disabled="4" errors="0" failures="1" time="0.002264082">
      <testsuite name="App Suite" package="/home/runner/work/app/app" tests="6" disabled="0" skipped="4" errors="0" failures="1" time="0.002264082" timestamp="2026-12-25T13:08:26">
          <properties>
              <property name="SuiteSucceeded" value="false"></property>
              <property name="SuiteHasProgrammaticFocus" value="false"></property>
              <property name="SpecialSuiteFailureReason" value=""></property>
              <property name="SuiteLabels" value="[]"></property>
              <property name="RandomSeed" value="1"></property>
              <property name="RandomizeAllSpecs" value="false"></property>
              <property name="LabelFilter" value=""></property>
              <property name="FocusStrings" value="Retry"></property>
              <property name="SkipStrings" value=""></property>
              <property name="FocusFiles" value=""></property>
              <property name="SkipFiles" value=""></property>
              <property name="FailOnPending" value="false"></property>
              <property name="FailOnEmpty" value="false"></property>
              <property name="FailFast" value="false"></property>
              <property name="FlakeAttempts" value="2"></property>
              <property name="DryRun" value="false"></property>
              <property name="ParallelTotal" value="1"></property>
              <property name="OutputInterceptorMode" value=""></property>
          </properties>
          <testcase name="[It] Cart logs an error" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
          <testcase name="[It] Cart adds prices [fast]" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
          <testcase name="[It] Cart when empty has a first price" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
          <testcase name="[It] Cart with a ledger adds an entry" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
          <testcase name="[It] Retry passes on the second try" classname="App Suite" status="passed" time="0.000374842">
              <system-err>&gt; Enter [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:26.561&#xA;[FAILED] Failure recorded during attempt 1:&#xA;Expected&#xA;    &lt;int&gt;: 1&#xA;to be &gt;&#xA;    &lt;int&gt;: 1&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:36 @ 12/25/26 13:08:26.561&#xA;&lt; Exit [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:26.561 (0s)&#xA;&#xA;Attempt #1 Failed.  Retrying ↺ @ 12/25/26 13:08:26.561&#xA;&#xA;&gt; Enter [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:26.561&#xA;&lt; Exit [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:26.561 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Retry never passes" classname="App Suite" status="failed" time="0.001279537">
              <failure message="Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 5" type="failed">[FAILED] Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 5&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.563&#xA;&#xA;There were additional failures detected after the initial failure. These are visible in the timeline&#xA;</failure>
              <system-err>&gt; Enter [It] never passes - /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.562&#xA;[FAILED] Failure recorded during attempt 1:&#xA;Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 5&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.562&#xA;&lt; Exit [It] never passes - /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.562 (0s)&#xA;&#xA;Attempt #1 Failed.  Retrying ↺ @ 12/25/26 13:08:26.562&#xA;&#xA;&gt; Enter [It] never passes - /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.562&#xA;[FAILED] Expected&#xA;    &lt;int&gt;: 4&#xA;to equal&#xA;    &lt;int&gt;: 5&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.563&#xA;&lt; Exit [It] never passes - /home/runner/work/app/app/cart_test.go:38 @ 12/25/26 13:08:26.563 (1ms)&#xA;</system-err>
          </testcase>
      </testsuite>
  </testsuites>