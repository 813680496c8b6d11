<?xml version="1.0" encoding="UTF-8"?>
<testsuite tests="1" skipped="1" errors="0" failures="1" id="0" name="shop" time="0.000185">
<testcase assertions="0" name="rounds_halves" time="0">
<skipped/>
<system-out><![CDATA[Test case disabled because of the following chain of decision:
- disabled test unit: 'rounds_halves'
- reason: 'disabled']]></system-out>
</testcase>
<testcase assertions="1" name="adds_prices" time="0.000165">
<failure message="failure" type="assertion error"><![CDATA[
ASSERTION FAILURE:
- file   : expected.cc
- line   : 5
- message: check 4 == 3 has failed [4 != 3]

]]></failure><system-err><![CDATA[Failures detected in:
- test case: adds_prices
- file: expected.cc
- line: 5
]]></system-err>
</testcase>
</testsuite>