<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="8" skipped="1" tests="13" time="0.109" timestamp="2026-12-25T13:05:21.689193+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_logs_error" time="0.001" /><testcase classname="tests.test_cart" name="test_total" time="0.002"><failure message="assert 4 == 3&#10; +  where 4 = &lt;function total at 0x7f3ab765d9e0&gt;([1, 2])&#10; +    where &lt;function total at 0x7f3ab765d9e0&gt; = cart.total">E   assert 4 == 3
     +  where 4 = &lt;function total at 0x7f3ab765d9e0&gt;([1, 2])
     +    where &lt;function total at 0x7f3ab765d9e0&gt; = cart.total</failure></testcase><testcase classname="tests.test_cart" name="test_quantity" time="0.001"><failure message="ValueError: bad quantity: 'two'">E   ValueError: bad quantity: 'two'</failure></testcase><testcase classname="tests.test_cart" name="test_setting" time="0.001"><failure message="shop.cart.ConfigError: missing setting currency">E   KeyError: 'currency'

The above exception was the direct cause of the following exception:
E   shop.cart.ConfigError: missing setting currency</failure></testcase><testcase classname="tests.test_cart" name="test_average" time="0.001"><failure message="IndexError: list index out of range">E   ZeroDivisionError: division by zero

During handling of the above exception, another exception occurred:
E   IndexError: list index out of range</failure></testcase><testcase classname="tests.test_cart" name="test_validate" time="0.001"><failure message="ExceptionGroup: invalid order (2 sub-exceptions)">+ Exception Group Traceback (most recent call last):
  |   File "/home/runner/work/app/app/tests/test_cart.py", line 43, in test_validate
  |     cart.validate()
  |   File "/home/runner/work/app/app/shop/cart.py", line 30, in validate
  |     raise ExceptionGroup("invalid order", [ValueError("no items"), TypeError("price is not a number")])
  | ExceptionGroup: invalid order (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | ValueError: no items
    +---------------- 2 ----------------
    | TypeError: price is not a number
    +------------------------------------</failure></testcase><testcase classname="tests.test_cart" name="test_setup" time="0.001"><error message="failed on setup with &quot;ConnectionError: database is not ready&quot;">E   ConnectionError: database is not ready</error></testcase><testcase classname="tests.test_cart" name="test_teardown" time="0.001"><error message="failed on teardown with &quot;RuntimeError: ledger was left open&quot;">E   RuntimeError: ledger was left open</error></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_fields" time="0.002"><failure message="AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'paid': False} != {'paid': True}&#10;  &#10;  Full diff: (-: missing in left side, +: extra in left side)&#10;    {&#10;        'id': 7,&#10;  -     'paid': True,&#10;  ?             ^^^&#10;  +     'paid': False,&#10;  ?             ^^^^&#10;    }">E   AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}
      
      Omitting 1 identical items, use -vv to show
      Differing items:
      {'paid': False} != {'paid': True}
      
      Full diff: (-: missing in left side, +: extra in left side)
        {
            'id': 7,
      -     'paid': True,
      ?             ^^^
      +     'paid': False,
      ?             ^^^^
        }</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[ok]" time="0.001" /><testcase classname="tests.test_cart.TestReceipt" name="test_label[net: 10 - tax]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7f3ab7813cf0&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7f3ab7813cf0&gt; = 'net: 10 - tax'.isalpha">E   AssertionError: label is not a word
    assert False
     +  where False = &lt;built-in method isalpha of str object at 0x7f3ab7813cf0&gt;()
     +    where &lt;built-in method isalpha of str object at 0x7f3ab7813cf0&gt; = 'net: 10 - tax'.isalpha</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[a::b [c]]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7f3ab7813d30&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7f3ab7813d30&gt; = 'a::b [c]'.isalpha">E   AssertionError: label is not a word
    assert False
     +  where False = &lt;built-in method isalpha of str object at 0x7f3ab7813d30&gt;()
     +    where &lt;built-in method isalpha of str object at 0x7f3ab7813d30&gt; = 'a::b [c]'.isalpha</failure></testcase><testcase classname="tests.test_cart" name="test_print" time="0.000"><skipped type="pytest.skip" message="needs a printer">/home/runner/work/app/app/tests/test_cart.py:63: needs a printer</skipped></testcase></testsuite></testsuites>