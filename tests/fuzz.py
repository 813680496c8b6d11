"""Coverage-guided fuzzing with atheris, for crashes and for slow inputs: python -m tests.fuzz TARGET SECONDS"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["flaketriage"]):
    from flaketriage import reading, times
    from flaketriage.errors import FlaketriageError
    from flaketriage.github import urls
    from tests import expected

SLOW = 2  # seconds


def samples(suffix):
    return [path.read_bytes() for path in expected.ALL if path.suffix == suffix]


TARGETS = {
    "log": (lambda data: reading.read_log(lambda: [data], "failure"), samples(".log")),
    "xml": (lambda data: reading.read_junit([[data]], keep=True), samples(".xml")),
    "url": (lambda data: urls.parse(data.decode(errors="surrogateescape")), [b"https://a.b/c/d/actions/runs/1/job/2?x#y", b"git@a:b/c"]),
    "time": (lambda data: times.iso(times.moment(data.decode(errors="surrogateescape"), 10**9, end=True)), [b"30d", b"2026-01-31T12:00+01:00"]),
}  # fmt: skip


def main(name, seconds):
    read, seeds = TARGETS[name]

    def attempt(data):
        with contextlib.suppress(FlaketriageError):
            read(data)

    Path("build").mkdir(exist_ok=True)
    corpus = tempfile.mkdtemp(prefix=f"fuzz-{name}-", dir="build")
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    flags = [f"-max_total_time={seconds}", f"-timeout={SLOW}", "-max_len=16384", "-artifact_prefix=build/"]
    atheris.Setup([name, corpus, *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
