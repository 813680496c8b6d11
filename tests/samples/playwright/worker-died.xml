<testsuites id="" name="" tests="1" failures="0" skipped="0" errors="1" time="2.063468">
<testsuite name="e2e/crash.spec.js" timestamp="2026-12-26T07:34:06.190Z" hostname="runner" tests="1" failures="0" skipped="0" time="0" errors="1">
<testcase name="dies" classname="e2e/crash.spec.js" time="0">
<error message="worker process exited unexpectedly (code=null, signal=SIGKILL)" type="Error">
<![CDATA[  e2e/crash.spec.js:3:1 › dies ─────────────────────────────────────────────────────────────────────

    Error: worker process exited unexpectedly (code=null, signal=SIGKILL)
]]>
</error>
</testcase>
</testsuite>
</testsuites>