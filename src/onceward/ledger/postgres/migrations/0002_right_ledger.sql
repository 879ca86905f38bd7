-- The steps of the ledger's clock, and the time during which no proxy ran. See ledger/clock.py.

ALTER TABLE onceward_control ADD COLUMN stepped_back_s double precision NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN stepped_forward_s double precision NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN unwatched_s double precision NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN provider_keys_void_before double precision NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN stepped_at double precision NOT NULL DEFAULT 0;
ALTER TABLE onceward_control ADD COLUMN padded_s double precision NOT NULL DEFAULT 0;

-- Shows whether the ledger was loaded from a dump. The one row holds the id of the transaction that wrote it and
-- the id of its table. A standby, VACUUM FULL and pg_upgrade keep both ids, and loading a dump does not.
CREATE TABLE onceward_identity (mark text COLLATE "C" PRIMARY KEY);

CREATE FUNCTION onceward_mark_identity() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM onceward_identity;
    INSERT INTO onceward_identity
    VALUES (pg_current_xact_id()::xid::text || '/' || to_regclass('onceward_identity')::oid::text);
END
$$;

SELECT onceward_mark_identity();

-- Whether any of these events is gone, other than by retention. See ledger/history.py.
CREATE FUNCTION onceward_lacks_events(ids bigint[], times float8[]) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    FOR n IN 1 .. cardinality(ids) LOOP
        PERFORM FROM onceward_events WHERE id = ids[n] AND at = times[n];
        CONTINUE WHEN FOUND;
        PERFORM FROM onceward_chain WHERE event_id = ids[n] AND remains IS NOT NULL;
        IF NOT FOUND THEN
            RETURN TRUE;
        END IF;
    END LOOP;
    RETURN FALSE;
END
$$;

-- Returns a JSON array: when the server started, and then the fields of `FoundHistory` in ledger/history.py.
-- Returns NULL while a dump is being loaded.
CREATE FUNCTION onceward_history(ids bigint[], times float8[]) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    lacks_events boolean := onceward_lacks_events(ids, times);
    ledger record;
BEGIN
    SELECT restoring, restored_at, last_event.id, last_event.at,
        (SELECT bool_and(mark = xmin::text || '/' || tableoid::text) IS NOT TRUE FROM onceward_identity) AS is_copy
    INTO ledger FROM onceward_control
    LEFT JOIN (SELECT id, at FROM onceward_events ORDER BY id DESC LIMIT 1) AS last_event ON TRUE
    WHERE onceward_control.id = 'ledger';
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF lacks_events OR ledger.is_copy THEN
        -- A dump adds a table's primary key after its rows. A hold before that would miss some operations.
        PERFORM FROM unnest(ARRAY[
            'workflows', 'operations', 'payloads', 'events', 'chain', 'unsealed', 'control', 'upstreams',
            'tallies', 'pointers', 'identity'
        ]) AS name
        WHERE NOT EXISTS (SELECT FROM pg_index WHERE indrelid = to_regclass('onceward_' || name) AND indisprimary);
        IF FOUND THEN
            RETURN NULL;
        END IF;
    END IF;
    RETURN json_build_array(
        date_part('epoch', pg_postmaster_start_time()),
        lacks_events, ledger.is_copy, ledger.restoring, ledger.restored_at, ledger.id, ledger.at
    );
END
$$;

-- Each upstream and caller that has been served or retired. See ledger/names.py.
CREATE TABLE onceward_names (
    kind     text NOT NULL,
    name     text NOT NULL,
    position bigint NOT NULL,
    origin   text,
    retired  boolean NOT NULL,

    PRIMARY KEY (kind, name)
);

-- The console sessions that were signed out. See ledger/sign_outs.py.
CREATE TABLE onceward_sign_outs (
    operator   text NOT NULL,
    session    text NOT NULL,
    expires_at bigint NOT NULL,

    PRIMARY KEY (operator, session)
);

-- The search index. See ledger/terms.py.
CREATE TABLE onceward_terms (
    created_at double precision NOT NULL,
    term       integer NOT NULL,
    id_start   text COLLATE "C" NOT NULL,

    PRIMARY KEY (term, created_at, id_start)
);

-- Postgres stores a repeated key once, but not if it has a float in it.
CREATE INDEX onceward_terms_by_operation ON onceward_terms (id_start);
CREATE TABLE onceward_indexed (id text COLLATE "C" PRIMARY KEY, position bigint NOT NULL);
INSERT INTO onceward_indexed VALUES ('chain', 0);

-- What tells a retry from a new action. See rules/repeats/.
CREATE TABLE onceward_pointers (
    id          text COLLATE "C" PRIMARY KEY,
    version     bigint NOT NULL,
    workflow_id text COLLATE "C" NOT NULL,
    record      json NOT NULL
);

CREATE INDEX onceward_pointers_by_workflow ON onceward_pointers (workflow_id);
CREATE TYPE onceward_pointers_row AS (id text, version bigint, workflow_id text, record json);

ALTER TABLE onceward_control ADD COLUMN token_secret text NOT NULL DEFAULT '';
UPDATE onceward_control SET token_secret = gen_random_uuid();

-- The first release gives some calls other keys, so it could send one that this format already holds. Each of its
-- commits calls this function by its old name. Without that name it commits nothing, and so sends nothing.
ALTER FUNCTION onceward_check_control RENAME TO onceward_require_control_version;

-- Both kinds of ledger have the same columns, and SQLite's migration says why this one is renamed.
ALTER TABLE onceward_control RENAME COLUMN released_at TO hold_released_at;

-- Finds the operations that a long workflow is waiting for. See ledger/pages.py.
CREATE INDEX onceward_operations_waiting ON onceward_operations (workflow_id, state, created_at, position)
    WHERE state IN ('awaiting_approval', 'queued', 'unknown');

-- Finds the probes and undos that wait for a program that has their function. See engine/jobs.py.
CREATE INDEX onceward_operations_of_functions ON onceward_operations (caller, id)
    WHERE upstream = 'functions' AND state IN ('queued', 'unknown') AND NOT needs_review;

-- How often each operation was replayed, and how many of its retries were refused. See ledger/retry_counts.py.
CREATE TABLE onceward_retry_counts (
    operation_id text COLLATE "C" NOT NULL,
    answer       text NOT NULL,
    retries      bigint NOT NULL,
    last_at      double precision NOT NULL,

    PRIMARY KEY (operation_id, answer)
) WITH (fillfactor = 70);
