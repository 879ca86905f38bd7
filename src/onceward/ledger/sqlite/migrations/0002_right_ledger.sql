-- The steps of the ledger's clock, and the time during which no proxy ran. See ledger/clock.py.

ALTER TABLE onceward_control ADD COLUMN stepped_back_s real NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN stepped_forward_s real NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN unwatched_s real NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN provider_keys_void_before real NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN stepped_at real NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN padded_s real NOT NULL DEFAULT 0;

-- Shows whether the file is a backup that SQLite made. See ledger/sqlite/copies.py.
CREATE TABLE onceward_identity (
    schema_version integer NOT NULL,
    is_copy        boolean NOT NULL
);

INSERT INTO onceward_identity VALUES (0, FALSE);

-- Each upstream and caller that has been served or retired. See ledger/names.py.
CREATE TABLE onceward_names (
    kind     text NOT NULL,
    name     text NOT NULL,
    position integer NOT NULL,
    origin   text,
    retired  boolean NOT NULL,

    PRIMARY KEY (kind, name)
);

-- The console sessions that were signed out. See ledger/sign_outs.py.
CREATE TABLE onceward_sign_outs (
    operator   text NOT NULL,
    session    text NOT NULL,
    expires_at integer NOT NULL,

    PRIMARY KEY (operator, session)
);

-- The search index. See ledger/terms.py.
CREATE TABLE onceward_terms (
    created_at real NOT NULL,
    term       integer NOT NULL,
    id_start   text NOT NULL,

    PRIMARY KEY (term, created_at, id_start)
) WITHOUT ROWID;

CREATE INDEX onceward_terms_by_operation ON onceward_terms (created_at, id_start);
CREATE TABLE onceward_indexed (id text PRIMARY KEY, position integer NOT NULL);
INSERT INTO onceward_indexed VALUES ('chain', 0);

-- What tells a retry from a new action. See rules/repeats/.
CREATE TABLE onceward_pointers (
    id          text PRIMARY KEY,
    version     integer NOT NULL,
    workflow_id text NOT NULL,
    record      text NOT NULL
);

CREATE INDEX onceward_pointers_by_workflow ON onceward_pointers (workflow_id);

ALTER TABLE onceward_control ADD COLUMN token_secret text NOT NULL DEFAULT '';
UPDATE onceward_control SET token_secret = hex(randomblob(16));

-- The first release gives some calls other keys, so it could send one that this format already holds. It reads this
-- column by its old name before each decision. Without that name it decides nothing, and so sends nothing.
ALTER TABLE onceward_control RENAME COLUMN released_at TO hold_released_at;

-- Finds the operations that a long workflow is waiting for. See ledger/pages.py.
CREATE INDEX onceward_operations_waiting ON onceward_operations (workflow_id, state, created_at, position)
    WHERE state IN ('awaiting_approval', 'queued', 'unknown');

-- Finds the probes and undos that wait for a program that has their function. See engine/jobs.py.
CREATE INDEX onceward_operations_of_functions ON onceward_operations (caller, id)
    WHERE upstream = 'functions' AND state IN ('queued', 'unknown') AND NOT needs_review;

-- How often each operation was replayed, and how many of its retries were refused. See ledger/retry_counts.py.
CREATE TABLE onceward_retry_counts (
    operation_id text NOT NULL,
    answer       text NOT NULL,
    retries      integer NOT NULL,
    last_at      real NOT NULL,

    PRIMARY KEY (operation_id, answer)
);
