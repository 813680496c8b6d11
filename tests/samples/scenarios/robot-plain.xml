<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Plain" tests="3" errors="0" failures="3" skipped="0" time="0.031" timestamp="2026-12-26T13:31:14.735534">
<testcase classname="Plain" name="Opens The Till" time="0.002">
<failure message="the till is locked" type="AssertionError"/>
</testcase>
<testcase classname="Plain" name="Reads The Ledger" time="0.001">
<failure message="Setup failed:&#10;the ledger is missing" type="AssertionError"/>
</testcase>
<testcase classname="Plain" name="Closes The Till" time="0.001">
<failure message="the drawer is open&#10;&#10;Also teardown failed:&#10;Connection reset by peer" type="AssertionError"/>
</testcase>
</testsuite>
