import functools
import gc
import os
import sys
import tempfile
from pathlib import Path

import requests

from benchmarks import histories, inputs
from benchmarks.measure import FLAKETRIAGE, peak_megabytes, running, seconds, side_by_side
from flaketriage import reading
from tests.logs import ZOMBIE, recorded
from tests.standin import GREEN, REPO, TOKEN, Hub, Work

CACHED = type(functools.cache(len))
GREP_FOR = (
    "Traceback|FAILED|ERROR|##.error|Segmentation|Fatal Python|panicked|--- FAIL|panic:|=====|Killed|error:|Error:"
    "|RERUN|FAIL |DATA RACE|Aborted|not ok|Exception|<<< FAILURE"
)


def explaining(path):
    return FLAKETRIAGE, "explain", path, "--format", "json"


def big_log(scratch, logs):
    path = inputs.routine_log(scratch / "big.log", 200)
    grep = running("grep", "-cE", GREP_FOR, path, env=os.environ | {"LC_ALL": "C.UTF-8"})
    ours, theirs = side_by_side(running(*explaining(path)), grep, 21)
    yield "`explain`, 200 MB log", f"{ours / theirs:.2f} × `grep -cE` ({ours:.2f} s)", "≤ 1.5", ours <= 1.5 * theirs
    small = peak_megabytes(*explaining(path))
    large = peak_megabytes(*explaining(inputs.routine_log(path, 2000)))
    yield (
        "Its memory at 200 MB and 2 GB",
        f"{small:.0f} MB, {large:.0f} MB",
        "< 150, level",
        large < min(150, small * 1.1),
    )


def caches_of_results():
    """Return our bounded caches, which hold what was worked out from a log. The others hold compiled patterns."""
    modules = [module for name, module in sys.modules.items() if name.startswith("flaketriage.")]
    caches = {each for module in modules for each in vars(module).values() if isinstance(each, CACHED)}
    return [cache for cache in caches if cache.cache_parameters()["maxsize"]]


def real_logs(scratch, logs):
    from redherring.scan import explain_log

    contents = [path.read_bytes() for path in sorted(logs.rglob("*.log"))]

    caches = caches_of_results()
    gc.set_threshold(100_000, 50, 100)  # the command also collects seldom; this holds for both

    def parse():
        for cache in caches:
            cache.cache_clear()
        return [reading.read_log(lambda content=content: [content]) for content in contents]

    ours, theirs = side_by_side(parse, lambda: [explain_log(each.decode(errors="replace")) for each in contents], 9)
    size = sum(map(len, contents)) / 1e6
    measured = f"{theirs / ours:.1f} × redherring ({size / ours:.0f} MB/s)"
    yield f"Parsing {len(contents)} real logs, {size:.0f} MB", measured, "≥ 7", theirs >= 7 * ours


def many_failures(scratch, logs):
    for work, make, size in [
        ("10,000 failures in a log", inputs.failing_log, 10_000),
        ("100 MB of JUnit XML", inputs.junit_file, 100),
    ]:
        whole, tenth = explaining(make(scratch / "whole", size)), explaining(make(scratch / "tenth", size // 10))
        (large, small), peak = side_by_side(running(*whole), running(*tenth), 3), peak_megabytes(*whole)
        yield (
            work,
            f"{large / small:.1f} × a tenth ({large:.1f} s), {peak:.0f} MB",
            "≤ 10, < 300 MB",
            large <= 10 * small and peak < 300,
        )


def cold_fetch(scratch, logs):
    hub = Hub(latency=0.05)
    for index in range(100):
        hub.add_run(index + 1, {"test (a)": Work(ZOMBIE, xml=recorded("zombie", ".xml")), "test (b)": GREEN})
    environment = os.environ | {"GITHUB_API_URL": hub.url, "GITHUB_SERVER_URL": "", "GH_HOST": "", "GH_TOKEN": TOKEN}
    ours = seconds(running(FLAKETRIAGE, "fetch", REPO, "--db", scratch / "fetch.db", env=environment))
    urls = [hub.url + request.removeprefix("GET ") for request in hub.requests]
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {TOKEN}"
        serial = seconds(lambda: [session.get(url).raise_for_status() for url in urls])
    hub.close()
    yield (
        f"Cold `fetch`, {len(urls)} requests at 50 ms",
        f"{serial / ours:.1f} × one by one ({ours:.1f} s)",
        "≥ 5",
        serial >= 5 * ours,
    )


def large_report(scratch, logs):
    paths = [histories.month(scratch / f"{jobs}.db", jobs) for jobs in (1_000_000, 100_000)]
    large, small = side_by_side(
        *(running(FLAKETRIAGE, "report", "--repo", "acme/large", "--db", path) for path in paths), 3
    )
    yield (
        "`report`, 100,000 findings in 1,000,000 jobs",
        f"{large / small:.1f} × a tenth ({large:.1f} s)",
        "≤ 12",
        large <= 12 * small,
    )


def start_up(scratch, logs):
    ours, theirs = side_by_side(running(FLAKETRIAGE, "--help"), running(sys.executable, "-c", "import click"), 21)
    yield "`--help`", f"{ours / theirs:.2f} × `import click` ({ours * 1000:.0f} ms)", "≤ 2", ours <= 2 * theirs


def main(logs, *only):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    print("| Work | Measured | Target | Holds |\n|---|---|---|---|")
    held = True
    for benchmark in (big_log, real_logs, many_failures, cold_fetch, large_report, start_up):
        if only and benchmark.__name__ not in only:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            for *cells, holds in benchmark(Path(scratch), Path(logs)):
                print(f"| {' | '.join(cells)} | {'yes' if holds else 'NO'} |", flush=True)
                held &= holds
    return not held


sys.exit(main(*sys.argv[1:]))
