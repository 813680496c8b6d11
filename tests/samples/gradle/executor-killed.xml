<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="com.example.DeathTest" tests="1" skipped="1" failures="0" errors="0" timestamp="2026-12-26T07:40:45.293Z" hostname="runner" time="0.086">
  <properties/>
  <testcase name="killed" classname="com.example.DeathTest" time="0.074">
    <skipped/>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>
