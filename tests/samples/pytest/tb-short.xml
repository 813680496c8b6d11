<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="8" skipped="1" tests="13" time="0.101" timestamp="2026-12-25T13:05:20.600500+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_logs_error" time="0.001" /><testcase classname="tests.test_cart" name="test_total" time="0.001"><failure message="assert 4 == 3&#10; +  where 4 = &lt;function total at 0x7f918fc519e0&gt;([1, 2])&#10; +    where &lt;function total at 0x7f918fc519e0&gt; = cart.total">tests/test_cart.py:27: in test_total
    assert cart.total([1, 2]) == 3
E   assert 4 == 3
E    +  where 4 = &lt;function total at 0x7f918fc519e0&gt;([1, 2])
E    +    where &lt;function total at 0x7f918fc519e0&gt; = cart.total</failure></testcase><testcase classname="tests.test_cart" name="test_quantity" time="0.000"><failure message="ValueError: bad quantity: 'two'">tests/test_cart.py:31: in test_quantity
    assert cart.parse_quantity("two") == 2
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
shop/cart.py:11: in parse_quantity
    raise ValueError(f"bad quantity: {text!r}")
E   ValueError: bad quantity: 'two'</failure></testcase><testcase classname="tests.test_cart" name="test_setting" time="0.000"><failure message="shop.cart.ConfigError: missing setting currency">shop/cart.py:17: in setting
    return config[key]
           ^^^^^^^^^^^
E   KeyError: 'currency'

The above exception was the direct cause of the following exception:
tests/test_cart.py:35: in test_setting
    cart.setting({}, "currency")
shop/cart.py:19: in setting
    raise ConfigError(f"missing setting {key}") from error
E   shop.cart.ConfigError: missing setting currency</failure></testcase><testcase classname="tests.test_cart" name="test_average" time="0.000"><failure message="IndexError: list index out of range">shop/cart.py:24: in average
    return sum(prices) / len(prices)
           ^^^^^^^^^^^^^^^^^^^^^^^^^
E   ZeroDivisionError: division by zero

During handling of the above exception, another exception occurred:
tests/test_cart.py:39: in test_average
    cart.average([])
shop/cart.py:26: in average
    return prices[0]
           ^^^^^^^^^
E   IndexError: list index out of range</failure></testcase><testcase classname="tests.test_cart" name="test_validate" time="0.000"><failure message="ExceptionGroup: invalid order (2 sub-exceptions)">+ Exception Group Traceback (most recent call last):
  |   File "/home/runner/work/app/app/tests/test_cart.py", line 43, in test_validate
  |     cart.validate()
  |   File "/home/runner/work/app/app/shop/cart.py", line 30, in validate
  |     raise ExceptionGroup("invalid order", [ValueError("no items"), TypeError("price is not a number")])
  | ExceptionGroup: invalid order (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | ValueError: no items
    +---------------- 2 ----------------
    | TypeError: price is not a number
    +------------------------------------</failure></testcase><testcase classname="tests.test_cart" name="test_setup" time="0.000"><error message="failed on setup with &quot;ConnectionError: database is not ready&quot;">tests/test_cart.py:10: in database
    raise ConnectionError("database is not ready")
E   ConnectionError: database is not ready</error></testcase><testcase classname="tests.test_cart" name="test_teardown" time="0.001"><error message="failed on teardown with &quot;RuntimeError: ledger was left open&quot;">tests/test_cart.py:16: in ledger
    raise RuntimeError("ledger was left open")
E   RuntimeError: ledger was left open</error></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_fields" time="0.001"><failure message="AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'paid': False} != {'paid': True}&#10;  &#10;  Full diff: (-: missing in left side, +: extra in left side)&#10;    {&#10;        'id': 7,&#10;  -     'paid': True,&#10;  ?             ^^^&#10;  +     'paid': False,&#10;  ?             ^^^^&#10;    }">tests/test_cart.py:56: in test_fields
    assert {"id": 7, "paid": False} == {"id": 7, "paid": True}
E   AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}
E     
E     Omitting 1 identical items, use -vv to show
E     Differing items:
E     {'paid': False} != {'paid': True}
E     
E     Full diff: (-: missing in left side, +: extra in left side)
E       {
E           'id': 7,
E     -     'paid': True,
E     ?             ^^^
E     +     'paid': False,
E     ?             ^^^^
E       }</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[ok]" time="0.001" /><testcase classname="tests.test_cart.TestReceipt" name="test_label[net: 10 - tax]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7f918fbbaff0&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7f918fbbaff0&gt; = 'net: 10 - tax'.isalpha">tests/test_cart.py:60: in test_label
    assert label.isalpha(), "label is not a word"
E   AssertionError: label is not a word
E   assert False
E    +  where False = &lt;built-in method isalpha of str object at 0x7f918fbbaff0&gt;()
E    +    where &lt;built-in method isalpha of str object at 0x7f918fbbaff0&gt; = 'net: 10 - tax'.isalpha</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[a::b [c]]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7f918fbbae70&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7f918fbbae70&gt; = 'a::b [c]'.isalpha">tests/test_cart.py:60: in test_label
    assert label.isalpha(), "label is not a word"
E   AssertionError: label is not a word
E   assert False
E    +  where False = &lt;built-in method isalpha of str object at 0x7f918fbbae70&gt;()
E    +    where &lt;built-in method isalpha of str object at 0x7f918fbbae70&gt; = 'a::b [c]'.isalpha</failure></testcase><testcase classname="tests.test_cart" name="test_print" time="0.000"><skipped type="pytest.skip" message="needs a printer">/home/runner/work/app/app/tests/test_cart.py:63: needs a printer</skipped></testcase></testsuite></testsuites>