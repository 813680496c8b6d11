<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="2" failures="1" errors="0" uuid="cb502add-7bd2-407c-8551-dce53475e7b1" timestamp="2026-12-25T13:07:26.760+00:00" time="2.009">
    <testsuite name="app::crash" tests="2" disabled="0" errors="0" failures="1">
        <testcase name="fine" classname="app::crash" timestamp="2026-12-25T13:07:26.761+00:00" time="0.010">
        </testcase>
        <testcase name="slow" classname="app::crash" timestamp="2026-12-25T13:07:26.760+00:00" time="2.008">
            <failure type="test timeout"/>
            <system-out>
running 1 test
</system-out>
            <system-err></system-err>
        </testcase>
    </testsuite>
</testsuites>
