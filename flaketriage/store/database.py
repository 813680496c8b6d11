"""Opening the file safely, and saying clearly what is wrong when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path
from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrations

BUSY_SECONDS = 15.0  # another fetch holds the lock for milliseconds at a time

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
    return user_data_path("flaketriage", appauthor=False) / "flaketriage.db"


@contextmanager
def opened(path: Path, *, create: bool = False) -> Iterator[Database]:
    """Also turns what SQLite raises inside the block into a message."""
    try:
        if create:
            _create_file(path)
        elif not path.exists():
            raise FlaketriageError(f"Nothing is stored yet in {path}. Start with: flaketriage fetch <run-url>")
        # The last connection to close checkpoints the log, and leaves one whole file.
        with closing(_connect(path, writing=create)) as connection:
            db = Database(connection, execute_plugins=False)
            _prepare(db, path)
            yield db
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        remedy = next((text for name, text in _REMEDIES.items() if code.startswith(name)), None)
        raise FlaketriageError(f"The database {path} {remedy or f'cannot be used: {error}'}.") from None


@contextmanager
def in_memory() -> Iterator[Database]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        db = Database(connection, execute_plugins=False)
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


def _connect(path: Path, writing: bool) -> sqlite3.Connection:
    protected = not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))
    if protected and writing:
        raise FlaketriageError(f"The database {path} {_REMEDIES['SQLITE_READONLY']}.")
    # Reading a WAL database makes files beside it, unless it is declared unchanging.
    unchanging = protected and not Path(f"{path}-wal").exists()
    uri = f"{path.absolute().as_uri()}?{'immutable=1' if unchanging else 'mode=rw'}"
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)


def _prepare(db: Database, path: Path) -> None:
    if _version(db, path) < FORMAT_VERSION:
        _switch_to_wal(db)
        with transaction(db):
            migrations.apply(db)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA cache_size = -65536")  # KiB; a report visits the same pages of jobs many times
    db.execute("PRAGMA synchronous = NORMAL")


def _version(db: Database, path: Path) -> int:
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
    """As `db.atomic()`, but taking the write lock first: one that reads and then writes cannot wait for it."""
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
