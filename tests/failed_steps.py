"""The cases of `failed_steps.toml`, as logs."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from tests.logs import step


class Case(NamedTuple):
    log: str
    title: str
    category: str


def _chatter(found):
    return "\n".join(f"checked page {number}" for number in range(1, int(found[1]) + 1))


def _case(output, title, category="error", command="./ci.sh", status=1):
    return Case(step(re.sub(r"… (\d+) lines", _chatter, output), command, status), title, category)


_TEXT = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
CASES = {name: _case(**fields) for name, fields in tomllib.loads(_TEXT).items()}
