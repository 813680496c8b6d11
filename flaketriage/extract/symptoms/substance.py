"""How much a line says, beyond that something failed.

Every tool has its own way to say only that, but they all take it from the same few words.
"""

from functools import lru_cache
from typing import NamedTuple

from flaketriage.patterns import pattern

LONGEST = 300  # characters of a line whose words are read

_VERDICT_WORDS = """
    abort aborted aborting err error errored errors fail failed failing fails failure failures fatal problems
    unsuccessful unsuccessfully
"""
# They fit any failure: what was being run, that it has ended, and where to look.
_GENERAL_WORDS = """
    a above after all an and any are as at be because been before below by did do due during following for from had has
    have here in is it its more of on one or our previous some that the there these this to too up was we were when
    while with you your

    action actions app application build building builds check checking checks command commands compilation compile
    compiler compiling deploy deploying deployment execute executed executing execution install installation installing
    integration job jobs lint linting npm operation phase pipeline pnpm process project push ran run running
    runs script scripts smoke stage step steps suite suites target targets task tasks test testing tests unit
    validation verification workflow yarn

    attempt attempts code complete completed detected encountered exception exit exited exiting finished found issue
    issues many non occurred overall result results retries retry returned status stopped successfully
    summary went zero

    again details fix full info information log logs output please reason report see try
"""
# They say what is the matter.
_FAULT_WORDS = """
    already ambiguous bad broken can't cannot conflict corrupt couldn't denied didn't doesn't don't duplicate empty
    exceeded exceeds expected expecting expired forbidden illegal incompatible incorrect insufficient invalid isn't
    malformed mismatch missing must needs never no not nothing outdated refused rejected required requires stale unable
    unauthorized unavailable undeclared undefined unexpected unknown unrecognized unresolved unsupported unused
    without wrong
"""
_FAULTS = frozenset(_FAULT_WORDS.split())
_VERDICTS = frozenset(_VERDICT_WORDS.split())
_GENERAL = _VERDICTS | frozenset(_GENERAL_WORDS.split())

# A path, a link, a dotted name or a code is taken whole, and is no word.
_TOKEN = pattern(r"[\w@~'-]++(?:(?:[./\\]|:/)[./\\]*+[\w@~-]++)*+")


class Substance(NamedTuple):
    """What one line says."""

    own_words: int  # how many of its words are not general
    names: int  # how many paths, codes and names from a program it gives
    gives_verdict: bool  # it says that something failed
    ends_with_verdict: bool  # and has nothing of its own after that
    finds_fault: bool  # it has a word for what is the matter

    @property
    def is_only_a_verdict(self) -> bool:
        """Whether it says that something failed, and nothing else."""
        return self.gives_verdict and not self.own_words and not self.names


@lru_cache(maxsize=256)
def of(line: str) -> Substance:
    """Return what a line says."""
    words, names = set(), 0
    gives_verdict = ends_with_verdict = False
    for found in _TOKEN.findall(line[:LONGEST].lower()):
        token = found.strip("'-")
        if token in _VERDICTS:
            gives_verdict = ends_with_verdict = True
        if token.replace("'", "").isalpha():
            words.add(token)
            ends_with_verdict &= token in _GENERAL
        elif token.strip("0123456789.ms-"):  # more than a count or a time
            names += 1
    return Substance(len(words - _GENERAL), names, gives_verdict, ends_with_verdict, not words.isdisjoint(_FAULTS))
