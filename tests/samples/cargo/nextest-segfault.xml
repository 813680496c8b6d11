<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="3" failures="2" errors="0" uuid="283b7c36-2bd6-4c26-b30b-c5726da827d1" timestamp="2026-12-25T13:07:28.920+00:00" time="0.020">
    <testsuite name="app::crash" tests="3" disabled="0" errors="0" failures="2">
        <testcase name="overflow" classname="app::crash" timestamp="2026-12-25T13:07:28.921+00:00" time="0.012">
            <failure message="process aborted with signal 6 (SIGABRT)" type="test abort">process aborted with signal 6 (SIGABRT)</failure>
            <system-out>
running 1 test
</system-out>
            <system-err>
thread &apos;overflow&apos; (20632) has overflowed its stack
fatal runtime error: stack overflow, aborting
</system-err>
        </testcase>
        <testcase name="fine" classname="app::crash" timestamp="2026-12-25T13:07:28.924+00:00" time="0.012">
        </testcase>
        <testcase name="segfault" classname="app::crash" timestamp="2026-12-25T13:07:28.934+00:00" time="0.006">
            <failure message="process aborted with signal 11 (SIGSEGV)" type="test abort">process aborted with signal 11 (SIGSEGV)</failure>
            <system-out>
running 1 test
</system-out>
            <system-err></system-err>
        </testcase>
    </testsuite>
</testsuites>
