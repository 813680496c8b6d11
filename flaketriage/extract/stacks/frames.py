"""Telling a project's own code from libraries and toolchains."""

from functools import lru_cache

from flaketriage.patterns import pattern

_FOREIGN = pattern(
    r"""(?x)
      (?:site|dist)-packages/ | /lib/(?:python|pypy)[\d.]*t?/ | /(?:[Pp]ython[\d.]*|x64|x86|arm64|envs/[^/]+)/[Ll]ib/
    | ^< | node_modules/ | ^node: | ^internal/.*\.js$ | ^native$ | ^/rustc/ | \.cargo/(?:registry|git)/ | ^library/
    | /pkg/mod/ | /go(?:[-/][\d.]+)?(?:/\w+)?/src/(?![\w-]+\.\w+/) | /gems/ | /lib/ruby/ | /rubygems/ | (?:^|/)vendor/
    | /bin/(?:pytest|py\.test|coverage|tox)$
    | ^/usr/(?:lib|include|share|bin)/ | sanitizer_common/ | libsanitizer/ | compiler-rt/ | /sysdeps/ | googletest/
    """
)
_CHECKOUT = pattern(
    r"^(?:file://)?(?:\./|.*?/(?:work|__w|_work|[A-Z]:/a|travis/build)/[^/]+/[^/]+/|[A-Z]:/a/[^/]+/[^/]+/)"
)


@lru_cache(maxsize=4096)
def is_foreign(path: str) -> bool:
    return bool(_FOREIGN.search(path[-400:].replace("\\", "/")))


def relative(path: str) -> str:
    """The path inside the checkout, for the checkouts that hosted CI systems make."""
    return _CHECKOUT.sub("", path[-400:].replace("\\", "/"))
