"""The expected result of each sample, which `make samples` writes beside it for a person to check in the diff."""

import json

import flaketriage
from tests.logs import SAMPLES

ALL = sorted(path for path in SAMPLES.glob("*/*") if path.suffix in (".log", ".xml"))


def beside(sample):
    return sample.with_name(f"{sample.name}.expected")


def of(sample):
    rows = [
        [each.role, each.phase, each.category, each.test, each.error, each.message[:100], each.line, each.fingerprint]
        for each in flaketriage.explain(sample)
    ]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


if __name__ == "__main__":
    for each in ALL:
        beside(each).write_text(of(each), encoding="utf-8", newline="\n")
