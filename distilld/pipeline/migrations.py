"""The journal's tables."""

UNFINISHED = "state IN ('queued', 'waiting', 'failed')"

MIGRATIONS = [
    f"""
    CREATE TABLE turns (
        id TEXT PRIMARY KEY, session TEXT, number INTEGER, ended INTEGER, state TEXT, reason TEXT DEFAULT '',
        project TEXT DEFAULT '', cwd TEXT DEFAULT '', provider TEXT DEFAULT '', model TEXT DEFAULT '',
        source TEXT DEFAULT 'live', slugs TEXT DEFAULT '', job TEXT DEFAULT '', owner TEXT,
        attempts INTEGER DEFAULT 0, due INTEGER DEFAULT 0, chars INTEGER DEFAULT 0, excerpt TEXT
    );
    CREATE INDEX turns_unfinished ON turns (session, project, provider, model, ended) WHERE {UNFINISHED};
    CREATE INDEX turns_owner ON turns (owner) WHERE owner IS NOT NULL;
    CREATE INDEX turns_ended ON turns (ended);
    CREATE INDEX turns_state ON turns (state, reason, source);
    CREATE TABLE jobs (id TEXT PRIMARY KEY, plan TEXT);
    CREATE TABLE cursors (log BLOB PRIMARY KEY, stamp INTEGER, cursor TEXT, problem TEXT, floor INTEGER);
    CREATE TABLE spend (
        day TEXT, source TEXT, calls INTEGER, prompt INTEGER, completion INTEGER, cached INTEGER,
        PRIMARY KEY (day, source)
    );
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT)
    """,
    f"""
    ALTER TABLE turns ADD COLUMN footprints TEXT;
    ALTER TABLE turns ADD COLUMN purged INTEGER DEFAULT 0;
    CREATE INDEX turns_route ON turns (project, provider, model, ended) WHERE {UNFINISHED};
    CREATE INDEX turns_session ON turns (session);
    UPDATE turns SET footprints = json_array(json_object(
        'id', id, 'session', session, 'started', ended, 'ended', ended, 'directories', json_array(cwd, project)
    )) WHERE {UNFINISHED};
    UPDATE turns SET reason = CASE reason
        WHEN 'ended with aborted' THEN 'stopped before it finished'
        WHEN 'ended with error' THEN 'ended in an error'
        WHEN 'ended with max-tokens' THEN 'cut off at the output cap'
        WHEN 'ended with interrupted' THEN 'DSH quit before it finished'
        ELSE 'did not complete'
    END WHERE state = 'skipped' AND reason LIKE 'ended with %'
    """,
]
