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
