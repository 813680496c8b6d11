<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="2" failures="0" errors="0" time="0.685">
  <testsuite name="undefined" errors="0" failures="0" skipped="1" timestamp="2026-12-25T13:07:06" time="0.31" tests="2">
    <testcase classname=" second try" name=" second try" time="0.001">
    </testcase>
    <testcase classname=" never" name=" never" time="0">
      <skipped/>
    </testcase>
  </testsuite>
</testsuites>