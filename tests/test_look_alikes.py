"""Lines near a step's reason that could be taken for it: quoted text, remarks, and trouble that ended nothing."""

import shutil
import subprocess

import pytest

from tests.logs import causes, step

REFUSED = "error: connection refused"
POST = "Post job cleanup.\nCleaning up orphan processes\n"


def run(command, folder, files):
    """Return the step in which a real tool looks at these files."""
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    return step(done.stdout + done.stderr, "./ci.sh")


@pytest.mark.parametrize("said", [REFUSED, "fatal: no space left on device"])
@pytest.mark.parametrize(
    ("options", "title", "category"),
    [
        ([], "Lines differ: < ok > {}", "build"),
        (["-c"], "Files want.txt and got.txt differ: ! ok ! {}", "build"),
        (["-u"], "Files want.txt and got.txt differ: -ok +{}", "build"),
    ],
)
def test_a_diff_says_what_differs_and_shows_no_symptom(tmp_path, options, title, category, said):
    files = {"want.txt": f"ok\n{said} again\n", "got.txt": f"{said}\n{said} again\n"}
    (cause,) = causes(run(["diff", *options, "want.txt", "got.txt"], tmp_path, files))
    assert (cause.message, cause.category) == (title.format(said), category)


@pytest.mark.parametrize("command", [["diff"], ["diff", "-c"], ["diff", "-u"], ["git", "diff", "--no-index"]])
def test_two_diffs_of_one_pair_of_files_are_two_causes(tmp_path, command):
    pairs = [{"want.txt": "tea\njam\n", "got.txt": f"tea\n{other}\n"} for other in ("milk", "bread")]
    (one,), (other,) = (causes(run([*command, "want.txt", "got.txt"], tmp_path, files)) for files in pairs)
    assert one.fingerprint != other.fingerprint


@pytest.mark.parametrize("heading", ["Possible causes:", "🔧 Troubleshooting:", "Please check:", "This may mean:"])
def test_a_scripts_guesses_are_no_symptom(heading):
    (cause,) = causes(step(f"Error: no rate\n{heading}\n- {REFUSED}\n2. No space left on device"))
    assert (cause.message, cause.category) == ("Error: no rate", "error")


def test_an_error_is_not_joined_to_its_guesses():
    (cause,) = causes(step(f"Error: no rate. Please check:\n- {REFUSED}"))
    assert (cause.message, cause.category) == ("Error: no rate. Please check:", "error")


@pytest.mark.parametrize("hunk", ["1c1\n< a\n---\n> b", "***************\n*** 1 ****\n! a\n--- 1 ----\n! b"])
def test_an_error_right_after_a_hunk_counts(hunk):
    assert [each.category for each in causes(step(f"{hunk}\ncp: cannot write: No space left on device"))] == [
        "resource"
    ]


@pytest.mark.parametrize("indent", ["", "    ", "\t"])
@pytest.mark.parametrize("options", [["-rn", "print", "src"], ["-r", "print", "src"], ["-n", "print", "src/cart.py"]])
def test_what_grep_finds_is_no_symptom(tmp_path, options, indent):
    (cause,) = causes(run(["grep", *options], tmp_path, {"src/cart.py": f'{indent}print("{REFUSED}")\n'}))
    assert (REFUSED in cause.message, cause.category) == (True, "build")


def test_a_commit_message_is_no_symptom():
    complaint = "✖   type may not be empty [type-empty]"
    output = (
        f"⧗   input: handle connection refused\n\nError: no space left on device\n{complaint}\n\n✖   found 1 problems"
    )
    assert [(each.message, each.category) for each in causes(step(output, "npx commitlint"))] == [(complaint, "build")]


@pytest.mark.parametrize(
    ("output", "title"),
    [
        (f"Error: bad cart:\nWarning: upload: {REFUSED}\n  no name", "Error: bad cart: no name"),
        (f"Error: bad cart:\n2026-01-02 10:11:12 INFO {REFUSED}", "Error: bad cart:"),
        ("Error: warnings are forbidden:\nWarning: no name", "Error: warnings are forbidden: Warning: no name"),
    ],
)
def test_an_announcement_is_not_joined_to_a_remark(output, title):
    assert [each.message for each in causes(step(output))] == [title]


LINT = "./cart.py:1:1: F401 'os' imported but unused"
CURL = "curl: (6) Could not resolve host: files.example.com"
PIP = "ERROR: Could not install packages due to an OSError: [Errno 104] Connection reset by peer"


@pytest.mark.parametrize(
    ("after", "status", "title"),
    [
        (CURL, 6, CURL),
        (f"Found 1 error.\n{CURL}", 6, CURL),
        (PIP, 1, PIP),
        (CURL, 1, LINT),
        (f"Found 1 error.\n{PIP}", 1, LINT),
        (REFUSED, 1, LINT),
    ],
)
def test_network_trouble_after_a_complaint_counts_if_the_exit_code_is_its_own(after, status, title):
    assert [each.message for each in causes(step(f"{LINT}\n{after}", "./ci.sh", status))] == [title]


def test_a_compilers_error_with_no_place_is_kept_beside_a_failed_test():
    error = "error TS5083: Cannot read file '/app/tsconfig.json'."
    jest = "FAIL ./a.test.js\n  ● loads\n\n    read ECONNRESET\n\n      at f (a.test.js:3:5)\n\nTests:       1 failed, 1 total"
    assert {each.message for each in causes(step(f"{error}\n{jest}", "npm run ci"))} == {error, "read ECONNRESET"}


@pytest.mark.parametrize(
    "before",
    [
        "##[error][notice] A new release of pip is available: 24.0 -> 25.0",
        "##[error]ERROR: the cache is not writable\nSuccessfully set up CPython (3.12.1)",
    ],
)
def test_what_the_installer_of_python_says_gives_way_to_a_later_error(before):
    error = "No file in /app matched requirements.txt"
    log = f"##[group]Run actions/setup-python@v5\nwith:\n  cache: pip\n##[endgroup]\n{before}\n##[error]{error}\n{POST}"
    assert [each.message for each in causes(log)] == [error]


def test_two_symbols_that_javac_cannot_find_are_two_causes(tmp_path):
    sources = [f"class Cart {{\n  int total = {value};\n}}\n" for value in ("rate", "rate()")]
    (variable,), (method,) = (causes(run(["javac", "Cart.java"], tmp_path, {"Cart.java": each})) for each in sources)
    assert method.message == "Cart.java:2: error: cannot find symbol: method rate()"
    assert variable.fingerprint != method.fingerprint


@pytest.mark.parametrize(
    ("output", "ending"),
    [
        ("[ERROR] Cart.java:[3,4] cannot find symbol\n[ERROR]   symbol:   class Rate", "symbol: class Rate"),
        ("Cart.java:3: error: cannot find symbol\n\n  Rate a;\n> Task :a\n  ^\n  symbol:   class Rate", "symbol: class Rate"),
        ("[ERROR] A.java:[3,4] cannot find symbol\n[ERROR] B.java:[5,6] cannot find symbol\n  symbol: class B", "symbol"),
    ],
)  # fmt: skip
def test_the_symbol_as_build_tools_relay_it(output, ending):
    (cause,) = causes(step(output))
    assert cause.message.endswith(f"cannot find {ending}")


def test_each_of_gradles_failed_tasks_has_its_symbol():
    output = report = ""
    for number, name in enumerate(("Cart", "Till"), 1):
        task = f":{name.lower()}:compileJava"
        output += (
            f"> Task {task} FAILED\n{name}.java:3: error: cannot find symbol\n  a b;\n  ^\n  symbol: class {name}Rate\n"
        )
        report += f"{number}: Task failed with an exception.\n-----------\n* What went wrong:\n"
        report += f"Execution failed for task '{task}'.\n> Compilation failed; see the output.\n\n* Try:\n"
    found = causes(step(f"{output}FAILURE: Build completed with 2 failures.\n{report}BUILD FAILED in 2s"))
    assert [each.message.rpartition(": ")[2] for each in found] == ["class CartRate", "class TillRate"]


@pytest.mark.parametrize(
    ("script", "tests"),
    [
        ("pytest > out.txt", ["test_a.py::test_a"]),
        ("pip install -q .\npytest >out.txt 2>&1 || exit 1", ["test_a.py::test_a"]),
        ("./check.sh > other.txt", [None, "test_a.py::test_a"]),
        ("pytest > out.txt || true\n./check.sh", [None, "test_a.py::test_a"]),
    ],
)
def test_a_silent_step_is_explained_only_by_its_own_output(script, tests):
    report = (
        "==== short test summary info ====\nFAILED test_a.py::test_a - OSError: no rate\n==== 1 failed in 0.01s ===="
    )
    assert [each.test for each in causes(step("", script) + step(report, "cat out.txt", status=0) + POST)] == tests
