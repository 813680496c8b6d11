"""Sorting the files that `ingest` is given by where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flaketriage.inputs import manifest, names
from flaketriage.inputs.files import STDIN, Finder, distinct
from flaketriage.inputs.manifest import Origin
from flaketriage.inputs.source import Source


@dataclass
class Gathered:
    """What there is to ingest."""

    listed: list[tuple[Origin, list[Source]]] = field(default_factory=list)  # the lines of manifests
    loose: list[Source] = field(default_factory=list)  # files of which only the options say anything


def gather(finder: Finder, paths: Sequence[str], defaults: Origin) -> Gathered:
    """Find every file, and read the manifests. A mistake in one raises, before anything is stored."""
    gathered = Gathered()
    manifests: set[Path] = set()
    for given in dict.fromkeys(paths):
        listing = _manifest_of(given)
        if listing != Path(given):
            gathered.loose += finder.files(given)
        if listing and listing.resolve() not in manifests:
            manifests.add(listing.resolve())
            lines = dict.fromkeys(manifest.read(listing, defaults))
            if not lines:
                finder.unread.problems.append(f"{listing}: it lists no jobs.")
            gathered.listed += [(origin, _files_of(finder, listing, origin)) for origin in lines]
    finder.unread.skipped[:] = _still_skipped(finder.unread.skipped, gathered, manifests)
    gathered.loose += [each for path in _xml_beside(gathered) for each in finder.files(path)]
    _sort_out_loose(gathered)
    return gathered


def _manifest_of(given: str) -> Path | None:
    listing = Path(given)
    if listing.suffix.lower() != ".jsonl":
        listing /= names.MANIFEST
    if given != STDIN and listing.is_file():
        return listing
    return None


def _files_of(finder: Finder, listing: Path, origin: Origin) -> list[Source]:
    if not origin.file:
        return []
    return finder.files(str(listing.parent.joinpath(origin.file.replace("\\", "/"))))


def _xml_beside(gathered: Gathered) -> list[str]:
    """For a manifest that is named by itself, whose folder is not searched."""
    paths = (f"{names.stem(each.name)}.xml" for _, files in gathered.listed for each in files)
    return [path for path in dict.fromkeys(paths) if Path(path).is_file()]


def _still_skipped(skipped: list[str], gathered: Gathered, manifests: set[Path]) -> list[str]:
    """A manifest is no log, and may name files that do not look like one."""
    used = manifests | {Path(each.name).resolve() for _, files in gathered.listed for each in files}
    return [name for name in skipped if Path(name).resolve() not in used]


def _sort_out_loose(gathered: Gathered) -> None:
    """Leave loose only what no line of a manifest names. A file beside a listed one of its stem goes with that."""
    by_stem = {names.stem(each.name): files for _, files in gathered.listed for each in files}
    unlisted = distinct(gathered.loose, besides=(each for _, files in gathered.listed for each in files))
    gathered.loose = []
    for each in unlisted:
        by_stem.get(names.stem(each.name), gathered.loose).append(each)
