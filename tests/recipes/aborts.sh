#!/usr/bin/env bash
# Records the GNU C library's last words. Needs gcc and python3 on PATH.
source "$(dirname "$0")/lib.sh"

use_python
put till.c <<'END'
#include <assert.h>
#include <stdlib.h>

void count(int coins) { assert(coins >= 0); }

int main(void) {
  char *volatile drawer = malloc(8);
  free(drawer);
  free(drawer);
}
END
gcc -o till till.c
gcc -shared -fPIC -o till.so till.c
record double-free ./till

put test_till.py <<'END'
import ctypes
import unittest


class TillTest(unittest.TestCase):
    def test_count(self):
        ctypes.CDLL("./till.so").count(-1)
END
record assert-under-python python -X faulthandler -m unittest -b test_till
