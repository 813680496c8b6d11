#!/usr/bin/env bash
# Records Django's test runner. Needs python3 on PATH.
source "$(dirname "$0")/lib.sh"

use_python django
put settings.py <<'END'
SECRET_KEY = "only for tests"
END
put shop/__init__.py </dev/null
put shop/rates.py <<'END'
def rate(day):
    raise LookupError(f"no rate for {day}")
END
put shop/tests.py <<'END'
from django.test import SimpleTestCase

from shop import rates


class CartTest(SimpleTestCase):
    def test_is_empty(self):
        pass


class RateTest(SimpleTestCase):
    def test_loads_the_rate(self):
        rates.rate("today")
END
record serial python -m django test --settings settings
record parallel python -m django test --settings settings --parallel 2

put shop/tests.py <<'END'
import multiprocessing

from django.test import SimpleTestCase

from shop import rates

BOTH_RUNNING = multiprocessing.Barrier(2)


class CartTest(SimpleTestCase):
    def test_adds_prices(self):
        BOTH_RUNNING.wait(10)
        self.assertEqual(4, 3)


class RateTest(SimpleTestCase):
    def test_loads_the_rate(self):
        BOTH_RUNNING.wait(10)
        rates.rate("today")
END
record parallel-two python -u -m django test --settings settings --parallel 2
