<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="0" errors="0" time="0.813">
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-25T13:07:01" time="0.142" tests="1">
    <testcase classname=" passes" name=" passes" time="0.008">
    </testcase>
  </testsuite>
</testsuites>