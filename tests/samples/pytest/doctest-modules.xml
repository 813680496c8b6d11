<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="0" tests="2" time="0.046" timestamp="2026-12-25T13:05:37.554664+00:00" hostname="runner"><testcase classname="shop.money" name="shop.money.cents" time="0.002"><failure message="002 &#10;003     &gt;&gt;&gt; cents(1.5)&#10;Expected:&#10;    150&#10;Got:&#10;    150.0&#10;&#10;/home/runner/work/app/app/shop/money.py:3: DocTestFailure">002 
003     &gt;&gt;&gt; cents(1.5)
Expected:
    150
Got:
    150.0

/home/runner/work/app/app/shop/money.py:3: DocTestFailure</failure></testcase><testcase classname="shop.money" name="shop.money.share" time="0.003"><failure message="010 &#10;011     &gt;&gt;&gt; share(10, 0)&#10;UNEXPECTED EXCEPTION: ZeroDivisionError('integer division or modulo by zero')&#10;Traceback (most recent call last):&#10;  File &quot;/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/doctest.py&quot;, line 1359, in __run&#10;    exec(compile(example.source, filename, &quot;single&quot;,&#10;  File &quot;&lt;doctest shop.money.share[0]&gt;&quot;, line 1, in &lt;module&gt;&#10;  File &quot;/home/runner/work/app/app/shop/money.py&quot;, line 14, in share&#10;    return amount // people&#10;           ~~~~~~~^^~~~~~~~&#10;[+2 more lines; full report in element text]">010 
011     &gt;&gt;&gt; share(10, 0)
UNEXPECTED EXCEPTION: ZeroDivisionError('integer division or modulo by zero')
Traceback (most recent call last):
  File "/opt/hostedtoolcache/Python/3.12.1/x64/lib/python3.12/doctest.py", line 1359, in __run
    exec(compile(example.source, filename, "single",
  File "&lt;doctest shop.money.share[0]&gt;", line 1, in &lt;module&gt;
  File "/home/runner/work/app/app/shop/money.py", line 14, in share
    return amount // people
           ~~~~~~~^^~~~~~~~
ZeroDivisionError: integer division or modulo by zero
/home/runner/work/app/app/shop/money.py:11: UnexpectedException</failure></testcase></testsuite></testsuites>