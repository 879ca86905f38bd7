-- The named queries that both databases run. What has to differ is in postgres/queries.sql and sqlite/queries.sql.
--
-- They are written for Postgres. sqlite/statements.py rewrites `$1`, `= ANY($1)` and `<> ALL($1)` for SQLite.
-- A word in braces is filled in when the file is read: see `named_queries` in sql.py. `{now}` is the ledger's clock.
-- A condition that looks redundant, such as `state <> 'succeeded'`, lets the database use a partial index.

-- MIGRATIONS

-- name: create_migrations
CREATE TABLE IF NOT EXISTS onceward_migrations (version integer PRIMARY KEY)

-- name: format_version
SELECT coalesce(max(version), 0) FROM onceward_migrations

-- name: record_migration
INSERT INTO onceward_migrations VALUES ($1)

-- THE CONTROL ROW (control.py)

-- name: set_control_if_unchanged
UPDATE onceward_control
SET version = version + 1, held = $2, restoring = $3, restored_at = $4, hold_released_at = $5, keyring = $6
WHERE version = $1 RETURNING version

-- name: keyring
SELECT keyring FROM onceward_control

-- BACKGROUND WORK AND LISTINGS (store.py, clock.py)
-- `due_at` and `beat_at` are on the timer clock, which is the ledger's clock plus its steps back.

-- name: due_operations
SELECT record FROM onceward_operations
WHERE due_at <= {now} + (SELECT stepped_back_s FROM onceward_control WHERE id = 'ledger')
    AND upstream <> ALL($2)
ORDER BY due_at LIMIT $1

-- name: payloads_length
SELECT coalesce(sum(length(data)), 0) FROM onceward_payloads WHERE id = ANY($1)

-- name: due_workflows
SELECT record FROM onceward_workflows
WHERE due_at <= {now} + (SELECT stepped_back_s FROM onceward_control WHERE id = 'ledger')
ORDER BY due_at LIMIT $1

-- name: waiting_functions_after
SELECT id, record FROM onceward_operations
WHERE upstream = 'functions' AND state IN ('queued', 'unknown') AND NOT needs_review AND caller = $1 AND id > $2
ORDER BY id LIMIT $3

-- name: claims
SELECT id, owner, claim FROM onceward_operations WHERE owner IS NOT NULL ORDER BY owner

-- name: findings_after
-- "0" is the character after "/", so this ends with the ids that begin with "findings/".
SELECT id, CAST(record AS text) FROM onceward_tallies WHERE id > $1 AND id < 'findings0' ORDER BY id LIMIT $2

-- name: latest_heartbeat
SELECT record FROM onceward_processes ORDER BY beat_at DESC LIMIT 1

-- name: forget_silent_processes
DELETE FROM onceward_processes
WHERE beat_at < {now} - $1 + (SELECT stepped_back_s FROM onceward_control WHERE id = 'ledger')

-- THE AUDIT TRAIL (audit/, copying.py)
-- Each query named `..._after` gives one page, for `Transaction.pages`.

-- name: row_counts
SELECT (SELECT count(*) FROM onceward_operations), (SELECT count(*) FROM onceward_workflows),
    (SELECT count(*) FROM onceward_events)

-- name: chain_head
SELECT position, link, key_id FROM onceward_chain ORDER BY position DESC LIMIT 1

-- name: last_event
SELECT id, subject, at FROM onceward_events ORDER BY id DESC LIMIT 1

-- name: chain_after
SELECT c.position, c.event_id, c.key_id, c.link, c.remains,
    e.id, e.subject, e.at, e.actor, e.type, e.state, CAST(e.detail AS text)
FROM onceward_chain AS c LEFT JOIN onceward_events AS e ON e.id = c.event_id
WHERE c.position > $1 ORDER BY c.position LIMIT $2

-- name: changed_operations_after
-- Returns each link of the chain, with an operation's id if its event gave the operation a new revision.
SELECT c.position, o.id FROM onceward_chain AS c
LEFT JOIN onceward_events AS e
    ON e.id = c.event_id AND e.type IN ('changed', 'resent', 'needs_review', 'reviewed', 'retried')
LEFT JOIN onceward_operations AS o ON o.id = e.subject
WHERE c.position > $1 ORDER BY c.position LIMIT $2

-- name: events_after
SELECT e.id, e.at, o.id, w.name, w.caller, e.subject,
    e.actor, e.type, e.state, CAST(e.detail AS text), c.position, c.link
FROM onceward_events AS e
LEFT JOIN onceward_chain AS c ON c.event_id = e.id
LEFT JOIN onceward_operations AS o ON o.id = e.subject
LEFT JOIN onceward_workflows AS w ON w.id = coalesce(o.workflow_id, e.subject)
WHERE e.id > $1 ORDER BY e.id LIMIT $2

-- name: operations_after
SELECT {operation_columns}, CAST(record AS text) FROM onceward_operations WHERE id > $1 ORDER BY id LIMIT $2

-- name: workflows_after
SELECT {workflow_columns}, CAST(record AS text) FROM onceward_workflows WHERE id > $1 ORDER BY id LIMIT $2

-- name: events_of_subjects
-- Returns up to $4 events that follow the event $3 of the subject $2.
SELECT id, subject, type, state, CAST(detail AS text) FROM onceward_events
WHERE subject = ANY($1) AND (subject, id) > ($2, $3) ORDER BY subject, id LIMIT $4

-- name: subjects_without_a_row
SELECT DISTINCT subject FROM onceward_events AS e
WHERE type = 'changed'
    AND NOT EXISTS (SELECT 1 FROM onceward_operations WHERE id = e.subject)
    AND NOT EXISTS (SELECT 1 FROM onceward_workflows WHERE id = e.subject)
LIMIT $1

-- name: payload_sizes
SELECT id, length(data) FROM onceward_payloads WHERE id = ANY($1)

-- name: payloads
SELECT id, data FROM onceward_payloads WHERE id = ANY($1)

-- REPLAYS AND REFUSED RETRIES (retry_counts.py)

-- name: retry_counts
SELECT operation_id, answer, retries, last_at FROM onceward_retry_counts WHERE operation_id = ANY($1)

-- name: delete_retry_counts
DELETE FROM onceward_retry_counts WHERE operation_id = ANY($1)

-- RETENTION (forgetting.py, and the engine's pruner)

-- name: operations_to_expire
SELECT id, workflow_id FROM onceward_operations WHERE retained_from < $1 ORDER BY retained_from LIMIT $2

-- name: count_operations_to_expire
SELECT count(*) FROM onceward_operations WHERE retained_from < $1

-- name: workflow_versions
SELECT id, version FROM onceward_workflows WHERE id = ANY($1)

-- name: links_of_subjects
SELECT c.position, c.key_id, e.id, e.subject, e.at, e.actor, e.type, e.state, CAST(e.detail AS text)
FROM onceward_events AS e LEFT JOIN onceward_chain AS c ON c.event_id = e.id WHERE e.subject = ANY($1)

-- name: keep_remains
UPDATE onceward_chain SET remains = $2 WHERE position = $1

-- name: delete_events
DELETE FROM onceward_events WHERE subject = ANY($1)

-- name: delete_operations
DELETE FROM onceward_operations WHERE id = ANY($1)

-- name: delete_workflows
DELETE FROM onceward_workflows WHERE id = ANY($1)

-- name: delete_pointers
DELETE FROM onceward_pointers WHERE workflow_id = ANY($1)

-- name: pointers_of_workflows
SELECT id FROM onceward_pointers WHERE workflow_id = ANY($1) LIMIT $2

-- name: delete_pointers_by_id
-- A pointer that several workflows share may have passed to another one since it was listed.
DELETE FROM onceward_pointers WHERE id = ANY($2) AND workflow_id || '' = ANY($1)

-- name: delete_payloads
DELETE FROM onceward_payloads WHERE id = ANY($1)

-- name: delete_payloads_between
DELETE FROM onceward_payloads WHERE id > $1 AND id < $2

-- name: delete_old_tallies
-- Deletes up to $4 tallies, other than $3, that were last changed before $1 and are not needed from $2 on.
DELETE FROM onceward_tallies WHERE changed_at < $1 AND id IN (
    SELECT id FROM onceward_tallies WHERE changed_at < $1 AND needed_until < $2 AND id <> $3 LIMIT $4
) RETURNING id

-- THE SEARCH INDEX (terms.py)

-- name: index_progress
SELECT position, (SELECT coalesce(max(position), 0) FROM onceward_chain) FROM onceward_indexed WHERE id = 'chain'

-- name: advance_index
UPDATE onceward_indexed SET position = $2 WHERE id = 'chain' AND position = $1 RETURNING position

-- name: nth_time_of_term
SELECT created_at FROM onceward_terms WHERE term = $1 AND created_at >= $2 AND created_at < $3
ORDER BY created_at DESC LIMIT 1 OFFSET $4

-- THE NAMES OF UPSTREAMS AND CALLERS (names.py)
-- An upstream named `notify:...` is one of Onceward's own webhooks, so its operations are no caller's writes.

-- name: names
SELECT kind, name, position, origin, retired FROM onceward_names WHERE kind <> 'settings'

-- name: upstream_settings
-- A row of this kind has, in `origin`, the JSON that traffic.py records for the upstream of its name.
SELECT name, origin FROM onceward_names WHERE kind = 'settings'

-- name: record_upstream_settings
INSERT INTO onceward_names VALUES ('settings', $1, 0, $2, FALSE)
ON CONFLICT (kind, name) DO UPDATE SET origin = excluded.origin

-- name: upstream_names
SELECT id FROM onceward_upstreams WHERE id NOT LIKE 'notify:%' ORDER BY id

-- name: named_callers
-- The recursion skips along the index from one name to the next, so it reads only one row for each caller.
WITH RECURSIVE known (caller) AS (
    SELECT min(caller) FROM onceward_operations WHERE caller <> ''
    UNION ALL
    SELECT (SELECT min(caller) FROM onceward_operations WHERE caller <> '' AND caller > known.caller)
    FROM known WHERE known.caller IS NOT NULL
)
SELECT caller FROM known WHERE caller IS NOT NULL

-- name: any_anonymous_write
SELECT 1 FROM onceward_operations WHERE caller = '' AND upstream NOT LIKE 'notify:%' LIMIT 1

-- name: serve_name
INSERT INTO onceward_names VALUES ($1, $2, $3, $4, FALSE) ON CONFLICT (kind, name) DO UPDATE
SET position = excluded.position, origin = coalesce(onceward_names.origin, excluded.origin), retired = FALSE

-- name: forget_name
DELETE FROM onceward_names WHERE kind = $1 AND name = $2

-- name: retire_name
INSERT INTO onceward_names VALUES ($1, $2, 0, NULL, TRUE) ON CONFLICT (kind, name) DO UPDATE SET retired = TRUE

-- name: unsettled_of_upstream
-- Counts operations and workflows. An operation that ended in a tool's own error is `unknown` too, but
-- nothing more will happen to it, so the last condition leaves it out.
SELECT count(*), 0 FROM onceward_operations
WHERE state <> 'succeeded' AND state IN ('awaiting_approval', 'queued', 'in_flight', 'unknown') AND upstream = $1
    AND (state <> 'unknown' OR needs_review OR due_at IS NOT NULL OR owner IS NOT NULL)

-- name: unsettled_of_caller
SELECT count(*), (
    SELECT count(*) FROM onceward_workflows
    WHERE state <> 'open' AND state IN ('committing', 'compensating') AND caller = $1
) FROM onceward_operations
WHERE state <> 'succeeded' AND state IN ('awaiting_approval', 'queued', 'in_flight', 'unknown') AND caller = $1
    AND (state <> 'unknown' OR needs_review OR due_at IS NOT NULL OR owner IS NOT NULL) AND upstream NOT LIKE 'notify:%'

-- CONSOLE SIGN-OUTS (sign_outs.py)

-- name: add_sign_out
INSERT INTO onceward_sign_outs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING

-- name: trim_sign_outs
DELETE FROM onceward_sign_outs WHERE operator = $1 AND session NOT IN (
    SELECT session FROM onceward_sign_outs WHERE operator = $1 ORDER BY expires_at DESC LIMIT $2
)

-- name: sign_outs_from
SELECT session FROM onceward_sign_outs WHERE operator = $1 AND expires_at >= $2
