<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/home/runner/work/app/app/tests" tests="5" assertions="4" errors="1" warnings="0" failures="2" skipped="0" time="0.009194">
    <testsuite name="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" tests="5" assertions="4" errors="1" warnings="0" failures="2" skipped="0" time="0.009194">
      <testcase name="testLogsError" class="CartTest" classname="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" line="6" assertions="1" time="0.006799"/>
      <testcase name="testTotal" class="CartTest" classname="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" line="12" assertions="1" time="0.001504">
        <failure type="PHPUnit\Framework\ExpectationFailedException">CartTest::testTotal
Failed asserting that 4 is identical to 3.

/home/runner/work/app/app/tests/CartTest.php:14</failure>
      </testcase>
      <testcase name="testQuantity" class="CartTest" classname="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" line="17" assertions="0" time="0.000345">
        <error type="InvalidArgumentException">CartTest::testQuantity
InvalidArgumentException: bad quantity: two

/home/runner/work/app/app/src/cart.php:9
/home/runner/work/app/app/tests/CartTest.php:19</error>
      </testcase>
      <testsuite name="CartTest::testLabel" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000545">
        <testcase name="testLabel with data set &quot;plain&quot;" class="CartTest" classname="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" line="23" assertions="1" time="0.000279"/>
        <testcase name="testLabel with data set &quot;with tax&quot;" class="CartTest" classname="CartTest" file="/home/runner/work/app/app/tests/CartTest.php" line="23" assertions="1" time="0.000267">
          <failure type="PHPUnit\Framework\ExpectationFailedException">CartTest::testLabel with data set "with tax" ('gross')
Failed asserting that two strings are equal.
--- Expected
+++ Actual
@@ @@
-'net'
+'gross'

/home/runner/work/app/app/tests/CartTest.php:25</failure>
        </testcase>
      </testsuite>
    </testsuite>
  </testsuite>
</testsuites>
