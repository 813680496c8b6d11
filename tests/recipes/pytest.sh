#!/usr/bin/env bash
# Records pytest and its plugins. Needs python3 (3.11 or later) on PATH.
source "$(dirname "$0")/lib.sh"

use_python pytest pytest-xdist pytest-timeout pytest-rerunfailures
put pytest.ini <<'END'
[pytest]
pythonpath = .
END
put shop/__init__.py </dev/null
put shop/cart.py <<'END'
class ConfigError(Exception):
    pass


def total(prices):
    return sum(prices) + 1


def parse_quantity(text):
    if not text.isdigit():
        raise ValueError(f"bad quantity: {text!r}")
    return int(text)


def setting(config, key):
    try:
        return config[key]
    except KeyError as error:
        raise ConfigError(f"missing setting {key}") from error


def average(prices):
    try:
        return sum(prices) / len(prices)
    except ZeroDivisionError:
        return prices[0]


def validate():
    raise ExceptionGroup("invalid order", [ValueError("no items"), TypeError("price is not a number")])
END
put tests/test_cart.py <<'END'
import logging

import pytest

from shop import cart


@pytest.fixture
def database():
    raise ConnectionError("database is not ready")


@pytest.fixture
def ledger():
    yield []
    raise RuntimeError("ledger was left open")


def test_logs_error():
    logging.error("error: this one is expected")
    print("ERROR: retrying, all is well")


def test_total():
    print("error: cache miss, computing")
    logging.error("price feed is stale")
    assert cart.total([1, 2]) == 3


def test_quantity():
    assert cart.parse_quantity("two") == 2


def test_setting():
    cart.setting({}, "currency")


def test_average():
    cart.average([])


def test_validate():
    cart.validate()


def test_setup(database):
    pass


def test_teardown(ledger):
    pass


class TestReceipt:
    def test_fields(self):
        assert {"id": 7, "paid": False} == {"id": 7, "paid": True}

    @pytest.mark.parametrize("label", ["ok", "net: 10 - tax", "a::b [c]"])
    def test_label(self, label):
        assert label.isalpha(), "label is not a word"


@pytest.mark.skip(reason="needs a printer")
def test_print():
    pass
END
for style in long short line no; do
    record "tb-$style" pytest tests/test_cart.py "--tb=$style" --junitxml=junit.xml
done
# Native tracebacks include pytest's own frames, so the suite is recorded in parts.
record tb-native pytest tests/test_cart.py --tb=native --junitxml=junit.xml -k 'logs or total or quantity or fields'
record tb-native-chains pytest tests/test_cart.py --tb=native --junitxml=junit.xml -k 'setting or average or validate'
record tb-native-fixtures pytest tests/test_cart.py --tb=native --junitxml=junit.xml -k 'setup or teardown or label'
record default pytest tests/test_cart.py
record xdist pytest tests/test_cart.py -n 2 -v --junitxml=junit.xml
record color pytest tests/test_cart.py --color=yes -k 'total or quantity'
record quiet pytest tests/test_cart.py -q -x
record passing pytest tests/test_cart.py -k logs_error -s -o log_cli=true --junitxml=junit.xml
record no-tests pytest tests/test_cart.py -k nothing_matches

put broken/test_import.py <<'END'
import shop.cart
import shop_payments
END
put broken/test_syntax.py <<'END'
def test_open(:
    pass
END
record collection-errors pytest broken --junitxml=junit.xml
put badconf/conftest.py <<'END'
from shop.cart import discount
END
record conftest-error pytest badconf

put tests/test_slow.py <<'END'
import time


def wait_for_stock():
    time.sleep(30)


def test_quick():
    pass


def test_restock():
    wait_for_stock()
END
record timeout-signal pytest tests/test_slow.py --timeout=1 --timeout-method=signal --junitxml=junit.xml
record timeout-thread pytest tests/test_slow.py --timeout=1 --timeout-method=thread
record timeout-thread-verbose pytest tests/test_slow.py -v --timeout=1 --timeout-method=thread

put tests/test_retry.py <<'END'
from pathlib import Path


def test_second_try():
    marker = Path("retry.seen")
    if not marker.exists():
        marker.touch()
        raise ConnectionResetError("peer closed the connection")


def test_never():
    assert 2 + 2 == 5
END
for pair in plain: verbose:-v report:-rR; do
    record "rerun-passes-${pair%:*}" pytest tests/test_retry.py -k second_try --reruns 2 ${pair#*:} --junitxml=junit.xml
    record "rerun-mixed-${pair%:*}" pytest tests/test_retry.py --reruns 2 ${pair#*:} --junitxml=junit.xml
done

put tests/test_background.py <<'END'
import threading


def drain():
    raise LookupError("queue has no consumer")


class Handle:
    def __del__(self):
        raise OSError("handle closed twice")


def test_thread():
    worker = threading.Thread(target=drain)
    worker.start()
    worker.join()


def test_unraisable():
    Handle()
END
record warnings-as-errors pytest tests/test_background.py -W error --tb=short --junitxml=junit.xml
record warnings-only pytest tests/test_background.py

put shop/money.py <<'END'
def cents(amount):
    """
    >>> cents(1.5)
    150
    """
    return amount * 100


def share(amount, people):
    """
    >>> share(10, 0)
    0
    """
    return amount // people
END
record doctest-modules pytest --doctest-modules shop/money.py --junitxml=junit.xml

put tests/test_xfail.py <<'END'
import pytest


@pytest.mark.xfail(strict=True, reason="rounding is wrong")
def test_fixed():
    pass


@pytest.mark.xfail(reason="not written yet")
def test_known():
    assert False
END
record xfail-strict pytest tests/test_xfail.py --junitxml=junit.xml

put tests/test_subtests.py <<'END'
import unittest


def test_even(subtests):
    for n in (2, 3):
        with subtests.test(msg="parity check", n=n):
            assert n % 2 == 0


class SizeTest(unittest.TestCase):
    def test_small(self):
        for size in (1, 20):
            with self.subTest(size=size):
                self.assertLess(size, 10)
END
record subtests pytest tests/test_subtests.py --junitxml=junit.xml
record subtests-verbose pytest tests/test_subtests.py -v

put tests/test_crash.py <<'END'
import ctypes
import os
import signal


def test_fine():
    pass


def test_exit():
    os._exit(3)


def test_killed():
    os.kill(os.getpid(), signal.SIGKILL)


def test_segfault():
    ctypes.string_at(0)
END
for how in exit killed segfault; do
    record "crash-$how" pytest tests/test_crash.py -v -k "fine or $how"
done
record crash-xdist pytest tests/test_crash.py -n 2 -v -k 'fine or killed' --junitxml=junit.xml

put tests/test_twice.py <<'END'
import pytest

RATES = {"child": 6}


def test_fares(subtests):
    with subtests.test("child"):
        assert RATES["child"] == 5
    with subtests.test("bicycle"):
        assert RATES["bicycle"] == 2


def test_and_itself(subtests):
    with subtests.test("child"):
        assert RATES["child"] == 5
    raise OSError("no printer")


@pytest.mark.parametrize("note", ["x" * 43, "y" * 44, "z" * 80])
def test_with_a_very_long_name_ab(note):
    print("a note")
    assert not note
END
record subtests-several pytest tests/test_twice.py -k 'fares or itself' --junitxml=junit.xml
record subtests-summary pytest tests/test_twice.py -k 'fares or itself' --tb=no
record long-names pytest tests/test_twice.py -k long --junitxml=junit.xml
put internal/conftest.py <<'END'
def pytest_runtest_logreport(report):
    if report.nodeid.endswith("test_second"):
        raise LookupError("no row for this test")
END
put internal/test_internal.py <<'END'
def test_first():
    assert 2 + 2 == 5


def test_second():
    pass
END
record internal-error pytest internal --junitxml=junit.xml
record internal-error-xdist pytest internal -n 1

pip uninstall --quiet --yes pytest-rerunfailures
for plugin in flaky:--force-flaky pytest-retry:--retries=1; do
    pip install --quiet "${plugin%:*}"
    record "plugin-${plugin%:*}" pytest tests/test_retry.py "${plugin#*:}"
    pip uninstall --quiet --yes "${plugin%:*}"
done

pip install --quiet hypothesis
put tests/test_properties.py <<'END'
import time

from hypothesis import given, settings, strategies as st

calls = []


@given(st.integers())
def test_single(n):
    assert n < 100


@given(st.integers())
def test_several(n):
    if n > 100:
        raise ValueError("too large")
    assert n >= 0


@given(st.integers())
def test_flaky(n):
    calls.append(n)
    assert len(calls) > 1


@settings(deadline=20, max_examples=2)
@given(st.booleans())
def test_deadline(flag):
    time.sleep(0.1)
END
for kind in single several flaky deadline; do
    record "hypothesis-$kind" pytest "tests/test_properties.py::test_$kind" --junitxml=junit.xml
done
pip list 2>/dev/null | grep -iE 'pytest|hypothesis'
