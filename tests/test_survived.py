"""Network trouble is a step's cause only if the step did not go on from it."""

import pytest

from tests.logs import causes, step

CURL = "curl: (7) Failed to connect to files.example.org port 443 after 0 ms: Couldn't connect to server"
GIT = "fatal: unable to access 'https://git.example.org/a': Could not resolve host: git.example.org"
NO_FILE = "cp: cannot stat 'dist/app': No such file or directory"
KEY_ERROR = "Traceback (most recent call last):\n  File \"app.py\", line 1, in <module>\nKeyError: 'DB_URL'"
CAUGHT = 'Traceback (most recent call last):\n  File "get.py", line 3, in load\nConnectionResetError: [Errno 104] Connection reset by peer'
BUSY = "curl: (22) The requested URL returned error: 503"
SSH = (
    "ssh: connect to host git.example.org port 22: Connection timed out\nfatal: Could not read from remote repository."
)
MODULES = "\n".join(f"Compiling module {number}" for number in range(60))


@pytest.mark.parametrize(
    ("output", "status", "reason"),
    [
        (f"{CURL}\n{NO_FILE}", 1, NO_FILE),
        (f"{CURL}\nThe cache is cold\n{MODULES}\n{NO_FILE}", 1, NO_FILE),
        (f"{CURL}\nbuilding\n./ci.sh: line 3: VERSION: unbound variable", 1, "VERSION: unbound variable"),
        (f"{CURL}\nbuilding\n./ci.sh: line 2: ./pack.js: Permission denied", 126, "Permission denied"),
        (f"{CURL}\nbuilding\n{KEY_ERROR}", 1, "DB_URL"),
        (
            f"{CURL}\nmake: [Makefile:2: all] Error 7 (ignored)\n{NO_FILE}\nmake: *** [Makefile:3: all] Error 1",
            2,
            NO_FILE,
        ),
        (f"{CURL}\nDownload failed, falling back to the sources\n{NO_FILE}", 1, NO_FILE),
        (f"{CURL}\ntar: dist: Cannot stat: No such file or directory", 2, "Cannot stat"),
        (f"{CURL}\n./ci.sh: line 2: ./fetch-data.sh: No such file or directory", 127, "fetch-data.sh"),
        (f"{GIT}\nFrom .\nfatal: No names found, cannot describe anything.", 128, "No names found"),
        ("npm error code ECONNRESET\nnpm error syscall read\nThe bundle exceeds its limit", 1, "exceeds"),
        (f"ERROR: No matching distribution found for six\nbuilding\n{KEY_ERROR}", 1, "DB_URL"),
        (f"{CAUGHT}\nusing the bundled schema\nversion 1.2 does not match tag v1.3", 1, "does not match"),
    ],
)
def test_a_quiet_error_after_it_is_the_cause(output, status, reason):
    (cause,) = causes(step(output, "./ci.sh", status))
    assert reason in cause.message
    assert cause.category == "error"


@pytest.mark.parametrize("then", ["The cache is cold", "cache status 7", "make: [Makefile:5: all] Error 7 (ignored)"])
def test_a_silent_failure_after_it_is_unknown(then):
    assert [each.category for each in causes(step(f"{CURL}\n{then}", "./ci.sh"))] == ["unknown"]


@pytest.mark.parametrize(
    ("output", "command", "status"),
    [
        (CURL, "./ci.sh", 1),
        (f"{CURL}\nSetting up the tools", "./ci.sh", 7),  # the two streams can be logged out of order
        (f"{CURL}\ngzip: stdin: unexpected end of file\ntar: Child returned status 1", "./ci.sh", 2),
        (f"{CURL}\nAttempt 1 of 2\n{CURL}\nGiving up", "./ci.sh", 1),
        (f"{CURL}\n./ci.sh: line 2: uv: command not found", "./ci.sh", 127),
        (f"{CURL}\nCleaning up\n./ci.sh: line 1: kill: (40) - No such process", "./ci.sh", 1),
        (f"{GIT}\nfatal: clone of 'a' into submodule path 'a' failed", "./ci.sh", 128),
        ("curl: (18) transfer closed with 5000 bytes remaining to read\ngzip: stdin: not in gzip format", "./ci.sh", 2),
        (f"{SSH}\n\nPlease make sure you have the correct access rights\nand the repository exists.", "git pull", 128),
        ("\n".join(f"{BUSY}\nAttempt {number} failed, retrying" for number in (1, 2, 3)), "./ci.sh", 1),
        (f"{BUSY}\nRetrying\n{BUSY}\nRetrying\n+ sleep 5\nDownload failed after 2 attempts", "./ci.sh", 1),
        (f"{BUSY}\n{BUSY}\ngzip: stdin: unexpected end of file", "curl -sSf --retry 1 $URL | tar xz", 2),
        (f"{CURL}\nCould not get the schema", "./ci.sh", 1),
        (f"{CURL}\nThe schema is needed", 'curl -f $URL || { echo "The schema is needed"; exit 1; }', 1),
        (f"{CURL}\nmake: *** [Makefile:2: all] Error 7", "make", 2),
        (f'#8 0.2 {CURL}\n#9 0.3 unpacked six\n#8 ERROR: process "./get" did not complete successfully: exit code: 7', "docker build .", 1),
    ],
)  # fmt: skip
def test_it_is_the_cause_when_only_its_aftermath_follows(output, command, status):
    assert [each.category for each in causes(step(output, command, status))] == ["network"]


def test_a_probe_of_this_machine_gives_way_to_the_death_of_the_server():
    probe = CURL.replace("files.example.org", "127.0.0.1")
    (cause,) = causes(step(f"{probe}\n{KEY_ERROR}\n{probe}\n{probe}\nThe server did not start", "./ci.sh"))
    assert cause.error == "KeyError"


@pytest.mark.parametrize("then", [CURL, "INFO start\nERROR redis: connection refused\nINFO stop"])
def test_a_notification_or_a_dumped_log_takes_no_blame_from_an_uncaught_error(then):
    assert [each.error for each in causes(step(f"{KEY_ERROR}\n{then}", "./ci.sh"))] == ["KeyError"]


@pytest.mark.parametrize(
    ("output", "command", "status", "category"),
    [
        (f"{BUSY}\ntar: bin/tool: Not found in archive", "curl -sSf --retry 2 -O $URL\ntar xf a bin/tool", 2, "error"),
        (f"{BUSY}\ncurl: (22) The requested URL returned error: 404", "./ci.sh", 22, "error"),
        (f"{BUSY}\nAttempt 1 failed, retrying\n{NO_FILE}", "./ci.sh", 1, "error"),
        (f"curl -f $URL || true\n{BUSY}\nmake: *** [Makefile:3: all] Error 1", "make", 2, "unknown"),
        ("awaiting response... 503 Service Unavailable\nawaiting response... 200 OK\n(3 KB/s) - 'a' saved [3/3]", "./ci.sh", 1, "unknown"),
    ],
)  # fmt: skip
def test_a_download_that_worked_in_the_end_or_was_optional_is_no_cause(output, command, status, category):
    assert [each.category for each in causes(step(output, command, status))] == [category]


def test_a_failed_download_hides_no_other_target_of_make():
    output = f"make: *** [Makefile:3: format] Error 1\n{CURL}\nmake: *** [Makefile:5: tools] Error 7"
    assert sorted(each.category for each in causes(step(output, "make -k", 2))) == ["network", "unknown"]


NO_PROGRAM = "./ci.sh: line 9: packer: command not found"
GAVE_UP = f"{BUSY}\nRetrying\n{BUSY}\nGiving up on the cache"
PARTS = "\n".join(f"Downloading part {number} of the sources" for number in range(45))


@pytest.mark.parametrize(
    ("output", "status", "category"),
    [
        (f"ERROR telemetry: could not resolve host t.example.org\nbuilding\n{NO_PROGRAM}", 127, "dependency"),
        (f"{GAVE_UP}\n{NO_PROGRAM}", 127, "dependency"),
        (f"{GAVE_UP}\n{PARTS}\na.c:1:2: error: no rate", 1, "build"),
    ],
)
def test_trouble_that_a_step_did_without_takes_no_blame_for_a_later_error(output, status, category):
    assert [each.category for each in causes(step(output, "./ci.sh", status))] == [category]
