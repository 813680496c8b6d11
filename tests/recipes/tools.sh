#!/usr/bin/env bash
# Records Python linters, a coverage gate and failures of plain commands.
# Needs python3 on PATH.
source "$(dirname "$0")/lib.sh"

use_python ruff mypy flake8 black coverage
put shop/cart.py <<'END'
import os
def total(prices: list[int]) -> int:
    label = 'net'
    return   "ten"
def net() -> int:
    return discount(total([]))
END
record ruff-check ruff check shop
record ruff-check-concise ruff check --output-format concise shop
record ruff-check-github ruff check --output-format github shop
record ruff-format ruff format --check shop
record mypy mypy shop
record flake8 flake8 shop
record black black --check shop
coverage run shop/cart.py
record coverage coverage report --fail-under 90
record missing-command shop-migrate --all
unset PIP_FIND_LINKS PIP_INDEX_URL
export PIP_CONFIG_FILE=/dev/null
record pip-no-distribution pip install --no-index nothing-here
record disk-full cp shop/cart.py /dev/full
record disk-full-python python -c 'open("/dev/full", "wb", 0).write(b"x")'
pip list 2>/dev/null | grep -iE 'ruff|mypy|flake8|black|coverage'
