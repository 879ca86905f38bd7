-- `record` holds one of the classes in model/records.py as JSON. The columns before it are copies of its fields.
-- Hashes and ids are compared as bytes (COLLATE "C"), which no locale upgrade can reorder.

CREATE TABLE onceward_workflows (
    id           text COLLATE "C" PRIMARY KEY,
    version      bigint NOT NULL,
    caller       text NOT NULL,
    name         text COLLATE "C",
    state        text NOT NULL,
    needs_review boolean NOT NULL,
    created_at   double precision NOT NULL,
    root_id      text COLLATE "C",
    approval     text,
    due_at       double precision,
    record       json NOT NULL
) WITH (fillfactor = 80);

CREATE INDEX onceward_workflows_by_root ON onceward_workflows (root_id) WHERE root_id IS NOT NULL;
CREATE INDEX onceward_workflows_by_age ON onceward_workflows (created_at, id) WHERE name IS NOT NULL;
CREATE INDEX onceward_workflows_by_name ON onceward_workflows (name) WHERE name IS NOT NULL;
CREATE INDEX onceward_workflows_by_caller ON onceward_workflows (caller, created_at, id)
    WHERE name IS NOT NULL AND caller <> '';
CREATE INDEX onceward_workflows_by_state ON onceward_workflows (state, created_at, id) WHERE state <> 'open';
CREATE INDEX onceward_workflows_to_review ON onceward_workflows (created_at, id) WHERE needs_review;
CREATE INDEX onceward_workflows_due ON onceward_workflows (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE onceward_operations (
    id            text COLLATE "C" PRIMARY KEY,
    version       bigint NOT NULL,
    state         text NOT NULL,
    needs_review  boolean NOT NULL,
    created_at    double precision NOT NULL,
    changed_at    double precision NOT NULL,
    caller        text NOT NULL,
    workflow_id   text COLLATE "C" NOT NULL,
    position      bigint NOT NULL,
    upstream      text NOT NULL,
    route         text,
    key           text COLLATE "C",
    fingerprint   text COLLATE "C",
    held_intent   text COLLATE "C",
    undone_by     text,
    owner         text COLLATE "C",
    claim         bigint,
    open_target   text COLLATE "C",
    due_at        double precision,
    retained_from double precision,
    record        json NOT NULL,

    CONSTRAINT onceward_one_operation_per_key UNIQUE (key),
    CONSTRAINT onceward_one_holder_per_intent UNIQUE (held_intent)
);

CREATE INDEX onceward_operations_by_fingerprint ON onceward_operations (fingerprint);
CREATE INDEX onceward_operations_by_workflow ON onceward_operations (workflow_id, created_at, position);
CREATE INDEX onceward_operations_by_age ON onceward_operations (created_at, position);
CREATE INDEX onceward_operations_by_caller ON onceward_operations (caller, created_at, position) WHERE caller <> '';
CREATE INDEX onceward_operations_by_state ON onceward_operations (state, created_at, position)
    WHERE state <> 'succeeded';
CREATE INDEX onceward_operations_to_review ON onceward_operations (created_at, position) WHERE needs_review;
CREATE INDEX onceward_operations_open ON onceward_operations (open_target) WHERE open_target IS NOT NULL;
CREATE INDEX onceward_operations_owned ON onceward_operations (owner) WHERE owner IS NOT NULL;
CREATE INDEX onceward_operations_due ON onceward_operations (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX onceward_operations_retained ON onceward_operations (retained_from) WHERE retained_from IS NOT NULL;

CREATE TABLE onceward_payloads (
    id   text COLLATE "C" PRIMARY KEY,
    data bytea NOT NULL
);

CREATE TABLE onceward_events (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    subject text COLLATE "C" NOT NULL,
    at      double precision NOT NULL,
    actor   text NOT NULL,
    type    text NOT NULL,
    state   text NOT NULL,
    detail  json NOT NULL
);

CREATE INDEX onceward_events_by_subject ON onceward_events (subject);

-- See ledger/audit/chain.py. `remains` stands in for an event that retention has removed.
CREATE TABLE onceward_chain (
    position bigint PRIMARY KEY,
    event_id bigint NOT NULL UNIQUE,
    key_id   text,
    link     bytea NOT NULL,
    remains  bytea
);

-- The events of each commit, until they are in the chain. Their ids do not commit in order.
CREATE TABLE onceward_unsealed (
    first  bigint PRIMARY KEY,
    events bigint[] NOT NULL
);

CREATE TABLE onceward_control (
    id          text COLLATE "C" PRIMARY KEY,
    version     bigint NOT NULL,
    held        boolean NOT NULL,
    restoring   boolean NOT NULL,
    restored_at double precision NOT NULL,
    released_at double precision NOT NULL,
    keyring     text
);

INSERT INTO onceward_control VALUES ('ledger', 1, FALSE, FALSE, 0, 0, NULL);

CREATE TABLE onceward_processes (
    id      text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    beat_at double precision NOT NULL,
    record  json NOT NULL
);

CREATE TABLE onceward_upstreams (
    id      text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    record  json NOT NULL
);

CREATE TABLE onceward_tallies (
    id           text COLLATE "C" PRIMARY KEY,
    version      bigint NOT NULL,
    changed_at   double precision NOT NULL,
    needed_until double precision NOT NULL,
    record       json NOT NULL
);

-- A commit sends each table's rows as one array of these. They are not the tables' own types, so that a
-- later migration can add a column while older replicas run.
CREATE TYPE onceward_workflows_row AS (
    id text, version bigint, caller text, name text, state text, needs_review boolean, created_at float8,
    root_id text, approval text, due_at float8, record json
);
CREATE TYPE onceward_operations_row AS (
    id text, version bigint, state text, needs_review boolean, created_at float8, changed_at float8,
    caller text, workflow_id text, position bigint, upstream text, route text, key text, fingerprint text,
    held_intent text, undone_by text, owner text, claim bigint, open_target text, due_at float8,
    retained_from float8, record json
);
CREATE TYPE onceward_payloads_row AS (id text, data bytea);
CREATE TYPE onceward_events_row AS (subject text, at float8, actor text, type text, state text, detail json);
CREATE TYPE onceward_chain_row AS (position bigint, event_id bigint, key_id text, link bytea);
CREATE TYPE onceward_processes_row AS (id text, version bigint, beat_at float8, record json);
CREATE TYPE onceward_upstreams_row AS (id text, version bigint, record json);
CREATE TYPE onceward_tallies_row AS (
    id text, version bigint, changed_at float8, needed_until float8, record json
);

-- Fails the statement that tries to write over a row that has changed since it was read.
CREATE FUNCTION onceward_conflict() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    RAISE serialization_failure USING MESSAGE = 'another Onceward process committed first; this one will retry';
END
$$;

-- Unlike the statement that calls it, a function sees what was committed while that waited for its lock.
CREATE FUNCTION onceward_check_control(version_read bigint) RETURNS void LANGUAGE plpgsql STRICT AS $$
BEGIN
    IF version_read <> (SELECT version FROM onceward_control WHERE id = 'ledger') THEN
        PERFORM onceward_conflict();
    END IF;
END
$$;
