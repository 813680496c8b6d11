"""What a file's name says: whether it is worth reading, and which job it belongs to."""

import os
from collections.abc import Collection
from itertools import takewhile

from flaketriage.patterns import pattern

MANIFEST = "runs.jsonl"
HOLDS_NOTHING = "it holds no logs or XML (.log, .txt, .out, .xml, .gz, .zip, .tar.gz)."
LOGS = (".log", ".txt", ".out", ".err", ".stdout", ".stderr", ".tap")
_COMPRESSED = (".gz", ".xz", ".bz2")
_ARCHIVES = (".zip", ".tar", ".tgz", ".txz", ".tbz2")
_OTHER_ARCHIVES = (".7z", ".rar", ".zst", ".tzst", ".lz4")  # tried, so that they are named as unreadable
_TYPE = pattern(r"\.[a-z][a-z\d]{0,9}$|\.7z$")
_NUMBERING = pattern(r"(?:\.\d{1,9}){1,4}$")  # as in `job.log.1` and `python-3.12`
_SEPARATORS = pattern(r"[/\\!]")
_ORDINAL = pattern(r"^-?\d+_(?=.)")  # a job's place in a run's zip, which differs from run to run


def suffix(name: str) -> str:
    """Return the ending that says a file's type, in lower case and looking through compression; or an empty string."""
    name = name.lower()
    if name.endswith(_COMPRESSED):
        name = name.rpartition(".")[0]
    if found := _TYPE.search(_NUMBERING.sub("", name)):
        return found[0]
    return ""


def is_worth_reading(name: str) -> bool:
    """Tell whether to read a file that was found in a folder or an archive, and not named by a person."""
    if any(map(is_hidden, name.split("/"))):
        return False
    return name.lower().endswith(_COMPRESSED) or suffix(name) in ("", ".xml", *LOGS, *_ARCHIVES, *_OTHER_ARCHIVES)


def is_hidden(part: str) -> bool:
    """Tell whether a file or folder belongs to some tool, and holds nothing that a job wrote."""
    return part in ("node_modules", "__MACOSX") or (part.startswith(".") and part not in (".", ".."))


def stem(name: str) -> str:
    """Return a name without the endings of its type, which a log and its XML share."""
    name = name.replace("\\", "/")
    while name.lower().endswith((".xml", *LOGS, *_COMPRESSED)) and not name.rpartition(".")[0].endswith("/"):
        name = name.rpartition(".")[0]
    return name


def short(name: str) -> str:
    """Return the name of a job that is named after a file, without folders and without its place in a run's zip."""
    return _ORDINAL.sub("", _SEPARATORS.split(name)[-1])


def folder(name: str) -> str:
    """Return the name of the folder or archive in which a file lies, by whatever path it was reached."""
    return _SEPARATORS.split(os.path.realpath(name))[-2]


def of_jobs(stems: Collection[str]) -> dict[str, str]:
    """Name a job for each stem: by its file, with as much of its folders as is needed to tell the jobs apart."""
    jobs = {each: _SEPARATORS.split(each)[-1] for each in stems}
    if len(set(jobs.values())) < len(jobs):
        paths = {each: _SEPARATORS.split(each) for each in stems}
        levels = zip(*(path[:-1] for path in paths.values()), strict=False)
        shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
        jobs = {each: "/".join(path[shared:]) for each, path in paths.items()}
    plain = {each: _ORDINAL.sub("", job) for each, job in jobs.items()}
    if len(set(plain.values())) < len(plain):
        return jobs
    return plain
