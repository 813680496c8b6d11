<?xml version="1.0" encoding="UTF-8"?>
  <testsuites tests="6" disabled="5" errors="0" failures="0" time="0.001205869">
      <testsuite name="App Suite" package="/home/runner/work/app/app" tests="6" disabled="0" skipped="5" errors="0" failures="0" time="0.001205869" timestamp="2026-12-25T13:08:27">
          <properties>
              <property name="SuiteSucceeded" value="true"></property>
              <property name="SuiteHasProgrammaticFocus" value="false"></property>
              <property name="SpecialSuiteFailureReason" value=""></property>
              <property name="SuiteLabels" value="[]"></property>
              <property name="RandomSeed" value="1"></property>
              <property name="RandomizeAllSpecs" value="false"></property>
              <property name="LabelFilter" value=""></property>
              <property name="FocusStrings" value="second"></property>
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
          <testcase name="[It] Retry passes on the second try" classname="App Suite" status="passed" time="0.000404468">
              <system-err>&gt; Enter [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:27.957&#xA;[FAILED] Failure recorded during attempt 1:&#xA;Expected&#xA;    &lt;int&gt;: 1&#xA;to be &gt;&#xA;    &lt;int&gt;: 1&#xA;In [It] at: /home/runner/work/app/app/cart_test.go:36 @ 12/25/26 13:08:27.958&#xA;&lt; Exit [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:27.958 (0s)&#xA;&#xA;Attempt #1 Failed.  Retrying ↺ @ 12/25/26 13:08:27.958&#xA;&#xA;&gt; Enter [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:27.958&#xA;&lt; Exit [It] passes on the second try - /home/runner/work/app/app/cart_test.go:34 @ 12/25/26 13:08:27.958 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Retry never passes" classname="App Suite" status="skipped" time="0">
              <skipped message="skipped"></skipped>
          </testcase>
      </testsuite>
  </testsuites>