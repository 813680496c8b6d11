"""A pytest plugin that keeps only the tests that are listed in the JSON file beside it.

A copy of it runs in the project's own Python, so it imports nothing of flaketriage.
"""

from __future__ import annotations

import json
import os
from pathlib import Path

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Deselect every other test."""
    wanted = set(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))
    kept, others = [], []
    for item in items:
        if item.nodeid in wanted or _as_printed(config, item.nodeid) in wanted:
            kept.append(item)
        else:
            others.append(item)
    config.hook.pytest_deselected(items=others)
    items[:] = kept


def _as_printed(config: pytest.Config, test: str) -> str:
    """pytest keeps an id from its root folder, and prints it from the current one."""
    file, colons, rest = test.partition("::")
    return os.path.relpath(config.rootpath / file, config.invocation_params.dir) + colons + rest
