"""The schema, as the steps that build it. A released step is never edited: add another."""

from sqlite_utils import Database, Migrations

from flaketriage.store import endings

APPLICATION_ID = 0x464C4B54  # "FLKT"
FORMAT_VERSION = 2  # the number of steps, kept in `user_version`

migrations = Migrations("flaketriage")

# Times are seconds since the epoch. Parts of a natural key are never null, since UNIQUE admits repeated nulls.
_FIRST_SCHEMA = """
CREATE TABLE repos (
    id INTEGER PRIMARY KEY,
    host TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    default_branch TEXT,
    fetched_at INTEGER,
    stored_order INTEGER NOT NULL DEFAULT 0,
    UNIQUE (host, key)
);
CREATE TABLE repo_names (
    host TEXT NOT NULL,
    name TEXT NOT NULL,
    repo_id INTEGER NOT NULL REFERENCES repos,
    PRIMARY KEY (host, name)
);
CREATE TABLE listings (
    repo_id INTEGER NOT NULL REFERENCES repos,
    workflow TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (repo_id, workflow, start)
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    repo_id INTEGER NOT NULL REFERENCES repos,
    key TEXT NOT NULL,
    created INTEGER NOT NULL,
    workflow TEXT NOT NULL,
    workflow_name TEXT NOT NULL,
    event TEXT NOT NULL,
    branch TEXT NOT NULL,
    sha TEXT NOT NULL,
    fork TEXT NOT NULL,
    pull INTEGER,
    attempt INTEGER NOT NULL,
    conclusion TEXT NOT NULL,
    url TEXT NOT NULL,
    opened_attempt INTEGER NOT NULL DEFAULT 0,
    opened_conclusion TEXT NOT NULL DEFAULT '',
    UNIQUE (repo_id, key)
);
CREATE INDEX runs_by_time ON runs (repo_id, created);
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    started INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    conclusion TEXT NOT NULL,
    executed INTEGER NOT NULL,
    url TEXT NOT NULL,
    outcome TEXT NOT NULL DEFAULT 'neutral',
    UNIQUE (run_id, key)
);
CREATE INDEX jobs_by_run ON jobs (run_id, attempt, outcome, name);
CREATE INDEX jobs_not_passed ON jobs (run_id, outcome) WHERE outcome IN ('failed', 'unexplained', 'unread');
CREATE TABLE blobs (
    hash TEXT PRIMARY KEY,
    content BLOB NOT NULL
);
CREATE TABLE inputs (
    id INTEGER PRIMARY KEY,
    job_id INTEGER NOT NULL REFERENCES jobs,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    state TEXT NOT NULL,
    parser_version INTEGER NOT NULL,
    blob TEXT REFERENCES blobs,
    UNIQUE (job_id, kind, key)
);
CREATE INDEX inputs_by_blob ON inputs (blob);
CREATE TABLE signatures (
    fingerprint TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    parts TEXT NOT NULL
);
CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    input_id INTEGER NOT NULL REFERENCES inputs,
    ordinal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL REFERENCES signatures,
    is_repeat INTEGER NOT NULL DEFAULT 0,
    role TEXT NOT NULL,
    phase TEXT NOT NULL,
    category TEXT NOT NULL,
    test TEXT,
    line INTEGER,
    count INTEGER NOT NULL,
    error TEXT,
    message TEXT NOT NULL,
    excerpt TEXT NOT NULL,
    UNIQUE (input_id, ordinal)
);
CREATE TABLE lineage (
    old TEXT PRIMARY KEY,
    new TEXT NOT NULL
);
CREATE VIEW v_runs AS
SELECT repos.name AS repo, runs.key AS run, workflow_name AS workflow, event, branch, sha AS "commit", fork,
       attempt AS attempts, conclusion, strftime('%Y-%m-%dT%H:%M:%SZ', created, 'unixepoch') AS created_at, url
FROM runs JOIN repos ON repos.id = runs.repo_id;
CREATE VIEW v_jobs AS
SELECT repos.name AS repo, runs.key AS run, workflow_name AS workflow, branch, jobs.name AS job, jobs.attempt,
       jobs.conclusion, outcome, strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') AS started_at,
       round((ended - started) / 60.0, 1) AS minutes, jobs.url
FROM jobs JOIN runs ON runs.id = jobs.run_id JOIN repos ON repos.id = runs.repo_id
WHERE executed;
CREATE VIEW v_findings AS
SELECT repos.name AS repo, runs.key AS run, workflow_name AS workflow, branch, jobs.name AS job, jobs.attempt,
       strftime('%Y-%m-%dT%H:%M:%SZ', ended, 'unixepoch') AS seen_at, fingerprint, role, test, error, message, excerpt,
       phase, category, count, jobs.url
FROM findings JOIN inputs ON inputs.id = findings.input_id JOIN jobs ON jobs.id = inputs.job_id
JOIN runs ON runs.id = jobs.run_id JOIN repos ON repos.id = runs.repo_id
WHERE NOT is_repeat AND outcome != 'neutral'
"""

# What these hold for findings that are already stored is filled in afterwards, by whoever can read logs.
_SECOND_SCHEMA = """
ALTER TABLE runs ADD title TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD queued_branch TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD base TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD endings TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD short_job_lists INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD steps TEXT NOT NULL DEFAULT '[]';
ALTER TABLE jobs ADD is_reporter INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD tests_finished INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD is_inferred INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD folder TEXT NOT NULL DEFAULT '';
ALTER TABLE inputs ADD tries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD complete INTEGER NOT NULL DEFAULT 1;
ALTER TABLE inputs ADD shows_pass INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD only_summarises INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD tests_finished INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD seeds TEXT NOT NULL DEFAULT '{}';
ALTER TABLE findings ADD title TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD symptom TEXT;
ALTER TABLE findings ADD remote_host TEXT;
ALTER TABLE findings ADD points_outside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE findings ADD location TEXT NOT NULL DEFAULT 'null';
ALTER TABLE findings ADD command TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD step TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD shown_values TEXT NOT NULL DEFAULT '';
ALTER TABLE findings ADD ci_fault TEXT;
ALTER TABLE findings ADD is_general INTEGER NOT NULL DEFAULT 0;
CREATE TABLE successors (
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    findings INTEGER NOT NULL,
    PRIMARY KEY (old, new)
);
CREATE TABLE orphans (
    likeness TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (likeness, fingerprint)
);
CREATE TABLE unfinished (
    work TEXT PRIMARY KEY
);
CREATE INDEX orphans_by_fingerprint ON orphans (fingerprint);
CREATE INDEX lineage_by_successor ON lineage (new);
CREATE INDEX runs_rerun ON runs (repo_id, created) WHERE attempt > 1;
CREATE INDEX inputs_pending ON inputs (job_id) WHERE state = 'pending';
CREATE INDEX jobs_undecided ON jobs (run_id) WHERE conclusion = 'unknown';
CREATE INDEX inputs_by_version ON inputs (parser_version) WHERE state = 'read'
"""
# What format 1 knew without saying it. An ingested job's key holds a slash, and a fetched one's does not.
_SECOND_CONTENT = """
-- A red job was set aside only for summing up others. If its log is still there, that is judged again.
UPDATE inputs SET only_summarises = 1 WHERE kind = 'log' AND job_id IN (
    SELECT id FROM jobs WHERE outcome = 'neutral' AND executed AND conclusion IN ('failure', 'timed_out'));
UPDATE inputs SET shows_pass = 1 WHERE kind = 'junit' OR job_id IN (SELECT id FROM jobs WHERE conclusion = 'success');
UPDATE inputs SET tests_finished = 1 WHERE kind = 'junit' AND id NOT IN (
    SELECT input_id FROM findings WHERE role = 'cause' AND phase IN ('collect', 'step'));
-- A log without a failure was kept only if nobody had said that its job passed.
UPDATE jobs SET is_inferred = 1 WHERE key LIKE '%/%' AND conclusion = 'success' AND id IN (
    SELECT job_id FROM inputs WHERE kind = 'log' AND blob IS NOT NULL
    AND id NOT IN (SELECT input_id FROM findings WHERE role != 'noise'));
-- Nothing more is to be had for an ingested job.
UPDATE inputs SET state = CASE kind WHEN 'annotations' THEN 'read' ELSE 'gone' END
WHERE state = 'missing' AND job_id IN (SELECT id FROM jobs WHERE key LIKE '%/%')
"""


@migrations()
def first_schema(db: Database) -> None:
    """Create format 1."""
    _execute_all(db, _FIRST_SCHEMA)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def second_schema(db: Database) -> None:
    """Turn format 1 into format 2."""
    _execute_all(db, _SECOND_SCHEMA)
    _execute_all(db, _SECOND_CONTENT)
    endings.refresh_all(db)
    db.execute("PRAGMA user_version = 2")


def _execute_all(db: Database, script: str) -> None:
    # One by one, since `executescript` would commit the transaction that this runs in.
    for statement in script.split(";"):
        db.execute(statement)
