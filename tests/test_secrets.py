"""Every example in the table of secrets, as text, in a log and in XML."""

import random
import string
from xml.sax.saxutils import quoteattr

import pytest

from flaketriage import reading
from flaketriage.extract.lines.redact import redact
from flaketriage.extract.lines.secrets import RULES
from flaketriage.extract.log import evidence
from tests.logs import findings, from_xml, stamped, step

HIDDEN = [example for rule in RULES for example in rule.hides]
SPARED = [example for rule in RULES for example in rule.spares]


def filled(example, seed):
    """Return the example with made-up values, and those values."""
    rng = random.Random(seed)
    secret = "".join(rng.choices(string.ascii_letters + string.digits, k=32))
    letters = "".join(rng.choices(string.ascii_lowercase, k=16))
    return example.replace("<secret>", secret).replace("<letters>", letters), [secret, letters]


def leaks(text, values):
    return any(value[:8] in text or value[-8:] in text for value in values)


def kept(log):
    packed = reading.read_log(lambda: [log.encode()], keep=True).evidence
    return b"".join(evidence.restore(packed)).decode()


@pytest.mark.parametrize("example", HIDDEN)
def test_a_secret_is_hidden_whatever_its_value(example):
    for seed in range(50):
        text, values = filled(example, seed)
        safe = redact(text)
        assert not leaks(safe, values)
        assert redact(safe) == safe
        assert safe.count("\n") == text.count("\n")


@pytest.mark.parametrize("example", HIDDEN)
def test_a_secret_is_found_in_a_log_and_in_xml(example):
    text, values = filled(example, 0)
    xml = f'<testsuite><testcase name="t"><failure message={quoteattr(text)}/></testcase></testsuite>'
    assert not leaks(kept(stamped(step(f"error: refused {text}"))) + repr(from_xml(xml)), values)


@pytest.mark.parametrize("example", SPARED)
def test_code_and_prose_stay_readable(example):
    assert redact(example) == example


def test_only_the_value_goes():
    assert redact("open(host='db', password='s3cr3t!', port=1)") == "open(host='db', password='***', port=1)"
    assert redact("GET /a?token=0a1b2c3d&page=2 failed") == "GET /a?token=***&page=2 failed"


def test_a_label_on_every_line_is_not_taken_for_a_prefix():
    log = "".join(f"password: {word}Zq81xw0Lp error\n" for word in ("a", "b", "c", "d"))
    assert "Zq81xw0Lp" not in repr(findings(log, "failure") + findings(step(log)))
