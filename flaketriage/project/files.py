"""Finding the checkout's file that a stack frame or a test id means."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from flaketriage.patterns import pattern
from flaketriage.project import checkout

# pytest, Vitest and Playwright begin a test's id with its file.
_FILE_IN_ID = pattern(r"(?:\[[^\]]*+\] › )?([^\s:]+\.\w{1,4})(?:::| [>›] |$)")
# The JVM's runners begin it with its class, which is named like its file.
_CLASS_IN_ID = pattern(r"((?:[a-z]\w*+\.)*+[A-Z]\w*+)[.$#]")
_JVM_ENDINGS = (".java", ".kt", ".scala", ".groovy")


class Files:
    """The files that git tracks in one checkout. They need not be on disk, as in a sparse one."""

    def __init__(self, top: Path) -> None:
        self._top = top

    def meant_by_path(self, path: str) -> str:
        """Return the one tracked file that ends like this path, else the path itself.

        A stack often gives less than the path from the top: a JVM frame only the file's name, and a test run in a
        subfolder only the path from there.
        """
        path = path.replace("\\", "/").removeprefix("./")
        return self._only_one_ending(path) or path

    def meant_by_test(self, test: str) -> str | None:
        """Return the file that holds a test, if its id tells."""
        if in_class := _CLASS_IN_ID.match(test):
            for ending in _JVM_ENDINGS:
                if found := self._only_one_ending(in_class[1].replace(".", "/") + ending):
                    return found
        in_file = _FILE_IN_ID.match(test)
        if not in_file:
            return None
        if "/" in in_file[1] or "::" in test:
            return self.meant_by_path(in_file[1])
        return self._only_one_ending(in_file[1])  # a dotted name can look like a file's

    def _only_one_ending(self, path: str) -> str | None:
        namesakes = self._by_name.get(path.rpartition("/")[2], [])
        if path in namesakes:
            return path
        fitting = [each for each in namesakes if each.endswith(f"/{path}")]
        if len(fitting) == 1:
            return fitting[0]
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in (checkout.git(self._top, "ls-files", "-z") or "").split("\0"):
            by_name[path.rpartition("/")[2]].append(path)
        return by_name
