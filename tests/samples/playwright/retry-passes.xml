<testsuites id="" name="" tests="1" failures="0" skipped="0" errors="0" time="3.0552170000000007">
<testsuite name="e2e/retry.spec.js" timestamp="2026-12-26T07:34:13.881Z" hostname="runner" tests="1" failures="0" skipped="0" time="0.01" errors="0">
<testcase name="second try" classname="e2e/retry.spec.js" time="0.01">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/e2e-retry-second-try/error-context.md]]
]]>
</system-out>
</testcase>
</testsuite>
</testsuites>