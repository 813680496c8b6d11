"""Opening the file safely, and saying clearly what is wrong when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path
from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrations

BUSY_SECONDS = 15.0  # another fetch holds the lock for milliseconds at a time

_TEMPORARY = ""  # SQLite's name for a private database that stays in memory while it fits
_SETTINGS = (
    "foreign_keys = ON",
    "mmap_size = 1073741824",  # a report visits the same pages of jobs many times, and a cache would copy each
    "threads = 2",  # for sorting
    "synchronous = NORMAL",
)
_REMEDIES = {
    "SQLITE_BUSY": "is locked by another program. Close that, or wait for it, and try again",
    "SQLITE_LOCKED": "is locked by another program. Close that, or wait for it, and try again",
    "SQLITE_READONLY": "is read-only. Make it and its folder writable, or give another --db",
    "SQLITE_CANTOPEN": "cannot be opened. Check the path and its permissions, or give another --db",
    "SQLITE_NOTADB": "is not a database, and was left as it is. Give another --db",
    "SQLITE_CORRUPT": "is damaged, and was left as it is. Restore a backup, or give another --db and fetch again",
    "SQLITE_FULL": "cannot grow: the disk is full. What was stored is safe; free some space and run this again",
    "SQLITE_IOERR": "cannot be written: the disk is full or failing. What was stored is safe; run this again",
}


def default_path() -> Path:
    """Return where the database is when nobody says."""
    return user_data_path("flaketriage", appauthor=False) / "flaketriage.db"


@contextmanager
def opened(path: Path, *, create: bool = False, write: bool = False, reader_version: int = 0) -> Iterator[Database]:
    """Open a database in today's format, and turn what SQLite raises inside the block into a message.

    A read-only file is given as a temporary copy if it has an older format, or inputs that were read by a reader
    older than `reader_version`, so that it can be upgraded for as long as it is open.
    """
    if create:
        _create_file(path)
    elif not path.exists():
        raise FlaketriageError(f"Nothing is stored yet in {path}. Start with: flaketriage fetch <run-url>")
    read_only = not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))
    if read_only and (create or write):
        raise FlaketriageError(f"The database {path} {_REMEDIES['SQLITE_READONLY']}.")
    # The last connection to close checkpoints the log, and leaves one whole file.
    with _explaining_errors(path), ExitStack() as connections:
        db = connections.enter_context(_connected(_uri(path, read_only)))
        is_old = _format_of(db, path) < FORMAT_VERSION
        if read_only and (is_old or has_stale_inputs(db, reader_version)):
            copy = connections.enter_context(_connected(_TEMPORARY))
            db.conn.backup(copy.conn)
            db = copy
        if is_old:
            _migrate(db)
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        yield db


def has_stale_inputs(db: Database, reader_version: int) -> bool:
    """Return whether any input was read by an older reader, or reading them again was cut short."""
    sql = """SELECT 1 FROM inputs WHERE state = 'read' AND parser_version < ?
             UNION ALL SELECT 1 FROM unfinished LIMIT 1"""
    return db.execute(sql, [reader_version]).fetchone() is not None


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        remedy = next((text for name, text in _REMEDIES.items() if code.startswith(name)), f"cannot be used: {error}")
        raise FlaketriageError(f"The database {path} {remedy}.") from None


@contextmanager
def in_memory() -> Iterator[Database]:
    """Open an empty database that is gone when it closes."""
    with _connected(":memory:") as db:
        migrations.apply(db)
        yield db


def _create_file(path: Path) -> None:
    """Logs of private repositories end up in it, so only its owner may read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
    except OSError as error:
        raise FlaketriageError(f"The database {path} cannot be created: {error.strerror}. Give another --db.") from None


def _uri(path: Path, read_only: bool) -> str:
    # Reading a WAL database makes files beside it, unless it is declared unchanging.
    if read_only and not Path(f"{path}-wal").exists():
        return f"{path.absolute().as_uri()}?immutable=1"
    return f"{path.absolute().as_uri()}?mode=rw"


@contextmanager
def _connected(uri: str) -> Iterator[Database]:
    with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        yield Database(connection, execute_plugins=False)


def _migrate(db: Database) -> None:
    """All steps or none. Of two commands that come at once, the second finds nothing left to do."""
    _switch_to_wal(db)
    with transaction(db):
        migrations.apply(db)


def _format_of(db: Database, path: Path) -> int:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise FlaketriageError(
            f"The database {path} belongs to another program, and was left as it is. Give another --db."
        )
    if version > FORMAT_VERSION:
        raise FlaketriageError(
            f"The database {path} has format {version}, from a newer flaketriage; this one knows {FORMAT_VERSION}. "
            "It was left as it is. Upgrade flaketriage."
        )
    return int(version)


def _switch_to_wal(db: Database) -> None:
    """SQLite does not wait for the lock that this takes, and two first runs can start together."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Commit a block as a whole. Unlike `db.atomic()`, it takes the write lock first, so it can wait for that."""
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        raise
