#!/usr/bin/env bash
# Records unittest, doctest, tox, regrtest and plain tracebacks.
# Needs python3 (3.11 or later, with its `test` package) on PATH.
source "$(dirname "$0")/lib.sh"

use_python tox better_exchook
put money.py <<'END'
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
record doctest python -m doctest money.py

put test_money.py <<'END'
import logging
import unittest

import money


class MoneyTest(unittest.TestCase):
    def test_cents(self):
        self.assertEqual(money.cents(2), 201)

    def test_list(self):
        """Amounts keep their order."""
        self.assertEqual([1, 2, 3], [1, 3, 2])

    def test_logs_error(self):
        logging.error("error: this one is expected")

    def test_share(self):
        money.share(10, 0)

    def test_sizes(self):
        for size in (1, 20, 30):
            with self.subTest("size limit", size=size):
                self.assertLess(size, 10)

    @unittest.expectedFailure
    def test_fixed(self):
        pass


class LedgerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise ConnectionError("database is not ready")

    def test_entry(self):
        pass
END
echo 'import shop_payments' >test_broken.py
record unittest python -m unittest test_money
record unittest-verbose python -m unittest -v test_money
record unittest-import-error python -m unittest discover -p test_broken.py

put tox.ini <<'END'
[tox]
env_list = unit, smoke
no_package = true

[testenv:unit]
commands = python -m unittest test_money.MoneyTest.test_cents

[testenv:smoke]
commands = python -c "import money"

[testenv:check]
commands = python -c "raise SystemExit(2)"
END
record tox tox
record tox-silent-command tox -e check

put suite/test_always.py <<'END'
import unittest


class AlwaysTest(unittest.TestCase):
    def test_sum(self):
        self.assertEqual(2 + 2, 5)
END
put suite/test_once.py <<'END'
import pathlib
import unittest

MARKER = pathlib.Path(__file__).resolve().parent.parent / "once.seen"


class OnceTest(unittest.TestCase):
    def test_connect(self):
        if not MARKER.exists():
            MARKER.touch()
            raise ConnectionResetError("peer closed the connection")
END
put suite/test_hang.py <<'END'
import time
import unittest


class HangTest(unittest.TestCase):
    def test_wait(self):
        time.sleep(30)
END
record regrtest-rerun python -m test --testdir suite -w test_always test_once
record regrtest-rerun-parallel python -m test --testdir suite -j2 -w -W test_always test_once
record regrtest-rerun-passes python -m test --testdir suite -w test_once
record regrtest-junit python -m test --testdir suite -W --junit-xml junit.xml test_always
put suite/test_litter.py <<'END'
import unittest


class LitterTest(unittest.TestCase):
    def test_writes(self):
        open("receipt.txt", "w").close()
END
put suite/test_dies.py <<'END'
import ctypes
import unittest


class DiesTest(unittest.TestCase):
    def test_reads(self):
        ctypes.string_at(0)
END
record regrtest-env-parallel python -m test --testdir suite -j2 --fail-env-changed test_litter test_dies test_always
record regrtest-timeout python -m test --testdir suite --timeout 2 test_hang
record regrtest-timeout-parallel python -m test --testdir suite -j2 --timeout 2 test_hang

put report.py <<'END'
import sys

import money

if "--better" in sys.argv:
    import better_exchook

    better_exchook.install()


def main():
    people = 0
    print("splitting the bill", flush=True)
    print(money.share(10, people))


main()
END
record traceback python report.py
record better-exchook python report.py --better
pip list 2>/dev/null | grep -iE 'tox|exchook'
