"""Patterns match alike on every Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from flaketriage import patterns

SYSTEM_PYTHON = Path("/usr/bin/python3")
CHECK_SAMPLES = """
from tests import expected
print([each.name for each in expected.ALL if expected.of(each) != expected.beside(each).read_text(encoding="utf-8")])
"""


@pytest.mark.parametrize(
    ("source", "written"),
    [
        (r"(?:a|b(c))*+d", r"(?>(?:a|b(c))*)d"),
        (r"((?:x){2,}+y)?+", r"(?>((?>(?:x){2,})y)?)"),
        (r"\(a\)++[(]++[])]*+(b)+", r"\(a\)++[(]++[])]*+(b)+"),
        ("(?ix) (?: a  # :-) [\n | \\# )++", "(?ix) (?>(?: a  # :-) [\n | \\# )+)"),
    ],
)
def test_a_possessive_group_is_written_as_an_atomic_one(source, written):
    assert patterns.with_atomic_groups(source) == written


def in_python(executable, code):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    root = Path(__file__).parent.parent
    return subprocess.run([executable, "-c", code], env=environment, cwd=root, capture_output=True, text=True).stdout


def test_the_samples_read_the_same_with_atomic_groups():
    forced = "from flaketriage import patterns; patterns.MISREADS_POSSESSIVE_GROUPS = True"
    assert in_python(sys.executable, forced + CHECK_SAMPLES) == "[]\n"


def test_the_samples_read_the_same_on_a_python_that_misreads_possessive_groups():
    is_one = f"import sys; print(sys.version_info[:2] == {sys.version_info[:2]} and sys.version_info < (3, 11, 5))"
    if not SYSTEM_PYTHON.exists() or in_python(SYSTEM_PYTHON, is_one) != "True\n":
        pytest.skip("the system has no such Python that can use these packages")
    assert in_python(SYSTEM_PYTHON, CHECK_SAMPLES) == "[]\n"
