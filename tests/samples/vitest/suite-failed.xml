<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="1" failures="1" errors="0" time="0">
    <testsuite name="test/broken.test.js" timestamp="2026-12-25T13:07:30.332Z" hostname="runner" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="test/broken.test.js" name="test/broken.test.js" time="0">
            <failure message="Cannot find module &apos;../src/payments.js&apos; imported from &apos;/home/runner/work/app/app/test/broken.test.js&apos;" type="Error">
Error: Cannot find module &apos;../src/payments.js&apos; imported from &apos;/home/runner/work/app/app/test/broken.test.js&apos;
 ❯ test/broken.test.js:1:1

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_MODULE_NOT_FOUND&apos; }
Caused by: Caused by: Error: Failed to load url ../src/payments.js (resolved id: ../src/payments.js) in /home/runner/work/app/app/test/broken.test.js. Does the file exist?
 ❯ loadAndTransform node_modules/vite/dist/node/chunks/config.js:22907:33
            </failure>
        </testcase>
    </testsuite>
</testsuites>
