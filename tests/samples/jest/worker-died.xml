<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="0" errors="1" time="1.618">
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-26T07:35:32" time="0.631" tests="1">
    <testcase classname=" passes" name=" passes" time="0.021">
    </testcase>
  </testsuite>
  <testsuite name="test/killed.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="test/killed.test.js" time="0">
      <error>  ● Test suite failed to run

    A jest worker process (pid=19432) was terminated by another process: signal=SIGKILL, exitCode=null. Operating system logs may contain more information on why this occurred.

      at ChildProcessWorker._onExit (node_modules/jest-worker/build/index.js:964:23)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="test/killed.test.js" time="0">
      <failure>{}</failure>
    </testcase>
  </testsuite>
</testsuites>