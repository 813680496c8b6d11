<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="2" failures="8" skipped="1" tests="13" time="0.886" timestamp="2026-12-25T13:05:23.237663+00:00" hostname="runner"><testcase classname="tests.test_cart" name="test_quantity" time="0.001"><failure message="ValueError: bad quantity: 'two'">def test_quantity():
&gt;       assert cart.parse_quantity("two") == 2
               ^^^^^^^^^^^^^^^^^^^^^^^^^^

tests/test_cart.py:31: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

text = 'two'

    def parse_quantity(text):
        if not text.isdigit():
&gt;           raise ValueError(f"bad quantity: {text!r}")
E           ValueError: bad quantity: 'two'

shop/cart.py:11: ValueError</failure></testcase><testcase classname="tests.test_cart" name="test_logs_error" time="0.001" /><testcase classname="tests.test_cart" name="test_total" time="0.001"><failure message="assert 4 == 3&#10; +  where 4 = &lt;function total at 0x7faf6fd89b20&gt;([1, 2])&#10; +    where &lt;function total at 0x7faf6fd89b20&gt; = cart.total">def test_total():
        print("error: cache miss, computing")
        logging.error("price feed is stale")
&gt;       assert cart.total([1, 2]) == 3
E       assert 4 == 3
E        +  where 4 = &lt;function total at 0x7faf6fd89b20&gt;([1, 2])
E        +    where &lt;function total at 0x7faf6fd89b20&gt; = cart.total

tests/test_cart.py:27: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_setting" time="0.001"><failure message="shop.cart.ConfigError: missing setting currency">config = {}, key = 'currency'

    def setting(config, key):
        try:
&gt;           return config[key]
                   ^^^^^^^^^^^
E           KeyError: 'currency'

shop/cart.py:17: KeyError

The above exception was the direct cause of the following exception:

    def test_setting():
&gt;       cart.setting({}, "currency")

tests/test_cart.py:35: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

config = {}, key = 'currency'

    def setting(config, key):
        try:
            return config[key]
        except KeyError as error:
&gt;           raise ConfigError(f"missing setting {key}") from error
E           shop.cart.ConfigError: missing setting currency

shop/cart.py:19: ConfigError</failure></testcase><testcase classname="tests.test_cart" name="test_average" time="0.001"><failure message="IndexError: list index out of range">prices = []

    def average(prices):
        try:
&gt;           return sum(prices) / len(prices)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^
E           ZeroDivisionError: division by zero

shop/cart.py:24: ZeroDivisionError

During handling of the above exception, another exception occurred:

    def test_average():
&gt;       cart.average([])

tests/test_cart.py:39: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

prices = []

    def average(prices):
        try:
            return sum(prices) / len(prices)
        except ZeroDivisionError:
&gt;           return prices[0]
                   ^^^^^^^^^
E           IndexError: list index out of range

shop/cart.py:26: IndexError</failure></testcase><testcase classname="tests.test_cart" name="test_validate" time="0.001"><failure message="ExceptionGroup: invalid order (2 sub-exceptions)">+ Exception Group Traceback (most recent call last):
  |   File "/home/runner/work/app/app/tests/test_cart.py", line 43, in test_validate
  |     cart.validate()
  |   File "/home/runner/work/app/app/shop/cart.py", line 30, in validate
  |     raise ExceptionGroup("invalid order", [ValueError("no items"), TypeError("price is not a number")])
  | ExceptionGroup: invalid order (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | ValueError: no items
    +---------------- 2 ----------------
    | TypeError: price is not a number
    +------------------------------------</failure></testcase><testcase classname="tests.test_cart" name="test_setup" time="0.001"><error message="failed on setup with &quot;ConnectionError: database is not ready&quot;">@pytest.fixture
    def database():
&gt;       raise ConnectionError("database is not ready")
E       ConnectionError: database is not ready

tests/test_cart.py:10: ConnectionError</error></testcase><testcase classname="tests.test_cart" name="test_teardown" time="0.001"><error message="failed on teardown with &quot;RuntimeError: ledger was left open&quot;">@pytest.fixture
    def ledger():
        yield []
&gt;       raise RuntimeError("ledger was left open")
E       RuntimeError: ledger was left open

tests/test_cart.py:16: RuntimeError</error></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_fields" time="0.002"><failure message="AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'paid': False} != {'paid': True}&#10;  &#10;  Full diff: (-: missing in left side, +: extra in left side)&#10;    {&#10;        'id': 7,&#10;  -     'paid': True,&#10;  ?             ^^^&#10;  +     'paid': False,&#10;  ?             ^^^^&#10;    }">self = &lt;test_cart.TestReceipt object at 0x7faf6fff79b0&gt;

    def test_fields(self):
&gt;       assert {"id": 7, "paid": False} == {"id": 7, "paid": True}
E       AssertionError: assert {'id': 7, 'paid': False} == {'id': 7, 'paid': True}
E         
E         Omitting 1 identical items, use -vv to show
E         Differing items:
E         {'paid': False} != {'paid': True}
E         
E         Full diff: (-: missing in left side, +: extra in left side)
E           {
E               'id': 7,
E         -     'paid': True,
E         ?             ^^^
E         +     'paid': False,
E         ?             ^^^^
E           }

tests/test_cart.py:56: AssertionError</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[ok]" time="0.001" /><testcase classname="tests.test_cart.TestReceipt" name="test_label[a::b [c]]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7f51759b5130&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7f51759b5130&gt; = 'a::b [c]'.isalpha">self = &lt;test_cart.TestReceipt object at 0x7f51759c7e30&gt;, label = 'a::b [c]'

    @pytest.mark.parametrize("label", ["ok", "net: 10 - tax", "a::b [c]"])
    def test_label(self, label):
&gt;       assert label.isalpha(), "label is not a word"
E       AssertionError: label is not a word
E       assert False
E        +  where False = &lt;built-in method isalpha of str object at 0x7f51759b5130&gt;()
E        +    where &lt;built-in method isalpha of str object at 0x7f51759b5130&gt; = 'a::b [c]'.isalpha

tests/test_cart.py:60: AssertionError</failure></testcase><testcase classname="tests.test_cart.TestReceipt" name="test_label[net: 10 - tax]" time="0.001"><failure message="AssertionError: label is not a word&#10;assert False&#10; +  where False = &lt;built-in method isalpha of str object at 0x7faf6fff3f70&gt;()&#10; +    where &lt;built-in method isalpha of str object at 0x7faf6fff3f70&gt; = 'net: 10 - tax'.isalpha">self = &lt;test_cart.TestReceipt object at 0x7faf75aa81a0&gt;, label = 'net: 10 - tax'

    @pytest.mark.parametrize("label", ["ok", "net: 10 - tax", "a::b [c]"])
    def test_label(self, label):
&gt;       assert label.isalpha(), "label is not a word"
E       AssertionError: label is not a word
E       assert False
E        +  where False = &lt;built-in method isalpha of str object at 0x7faf6fff3f70&gt;()
E        +    where &lt;built-in method isalpha of str object at 0x7faf6fff3f70&gt; = 'net: 10 - tax'.isalpha

tests/test_cart.py:60: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_print" time="0.000"><skipped type="pytest.skip" message="needs a printer">/home/runner/work/app/app/tests/test_cart.py:63: needs a printer</skipped></testcase></testsuite></testsuites>