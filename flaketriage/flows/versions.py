"""The version of today's reader, apart from the reader, so that a command can ask for it and not load the parsers."""

from flaketriage import extract, fingerprint
from flaketriage.model.inputs import ReaderVersion

READER = ReaderVersion(extract.PARSER_VERSION, fingerprint.VERSION)
