-- `record` holds one of the classes in model/records.py as JSON. The columns before it are copies of its fields.

CREATE TABLE onceward_workflows (
    id           text PRIMARY KEY,
    version      integer NOT NULL,
    caller       text NOT NULL,
    name         text,
    state        text NOT NULL,
    needs_review boolean NOT NULL,
    created_at   real NOT NULL,
    root_id      text,
    approval     text,
    due_at       real,
    record       text NOT NULL
);

CREATE INDEX onceward_workflows_by_root ON onceward_workflows (root_id) WHERE root_id IS NOT NULL;
CREATE INDEX onceward_workflows_by_age ON onceward_workflows (created_at, id) WHERE name IS NOT NULL;
CREATE INDEX onceward_workflows_by_name ON onceward_workflows (name) WHERE name IS NOT NULL;
CREATE INDEX onceward_workflows_by_caller ON onceward_workflows (caller, created_at, id)
    WHERE name IS NOT NULL AND caller <> '';
CREATE INDEX onceward_workflows_by_state ON onceward_workflows (state, created_at, id) WHERE state <> 'open';
CREATE INDEX onceward_workflows_to_review ON onceward_workflows (created_at, id) WHERE needs_review;
CREATE INDEX onceward_workflows_due ON onceward_workflows (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE onceward_operations (
    id            text PRIMARY KEY,
    version       integer NOT NULL,
    state         text NOT NULL,
    needs_review  boolean NOT NULL,
    created_at    real NOT NULL,
    changed_at    real NOT NULL,
    caller        text NOT NULL,
    workflow_id   text NOT NULL,
    position      integer NOT NULL,
    upstream      text NOT NULL,
    route         text,
    key           text,
    fingerprint   text,
    held_intent   text,
    undone_by     text,
    owner         text,
    claim         integer,
    open_target   text,
    due_at        real,
    retained_from real,
    record        text NOT NULL,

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
    id   text PRIMARY KEY,
    data blob NOT NULL
);

CREATE TABLE onceward_events (
    id      integer PRIMARY KEY,
    subject text NOT NULL,
    at      real NOT NULL,
    actor   text NOT NULL,
    type    text NOT NULL,
    state   text NOT NULL,
    detail  text NOT NULL
);

CREATE INDEX onceward_events_by_subject ON onceward_events (subject);

-- See ledger/audit/chain.py. `remains` stands in for an event that retention has removed.
CREATE TABLE onceward_chain (
    position integer PRIMARY KEY,
    event_id integer NOT NULL UNIQUE,
    key_id   text,
    link     blob NOT NULL,
    remains  blob
);

CREATE TABLE onceward_control (
    id          text PRIMARY KEY,
    version     integer NOT NULL,
    held        boolean NOT NULL,
    restoring   boolean NOT NULL,
    restored_at real NOT NULL,
    released_at real NOT NULL,
    keyring     text
);

INSERT INTO onceward_control VALUES ('ledger', 1, FALSE, FALSE, 0, 0, NULL);

CREATE TABLE onceward_processes (
    id      text PRIMARY KEY,
    version integer NOT NULL,
    beat_at real NOT NULL,
    record  text NOT NULL
);

CREATE TABLE onceward_upstreams (
    id      text PRIMARY KEY,
    version integer NOT NULL,
    record  text NOT NULL
);

CREATE TABLE onceward_tallies (
    id           text PRIMARY KEY,
    version      integer NOT NULL,
    changed_at   real NOT NULL,
    needed_until real NOT NULL,
    record       text NOT NULL
);
