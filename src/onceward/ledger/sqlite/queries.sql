-- The named queries that are particular to SQLite. The shared ones are in ../queries.sql, which explains the braces.
-- The statements that read and write records are built in statements.py, which also defines `{lacks_event}`.

-- MIGRATIONS

-- name: has_migrations_table
SELECT count(*) FROM sqlite_master WHERE name = 'onceward_migrations'

-- name: has_names_table
SELECT count(*) FROM sqlite_master WHERE name = 'onceward_names'

-- LOADS AND COMMITS
-- In the first two, ?1 and ?2 are the id and the time of the last event that the process has seen.

-- name: history_and_control
-- Returns the fields of `FoundHistory` (see ../history.py), and then the control row.
SELECT {lacks_event}, (SELECT is_copy FROM onceward_identity), restoring, restored_at,
    (SELECT max(id) FROM onceward_events), (SELECT at FROM onceward_events ORDER BY id DESC LIMIT 1), {control_columns}
FROM onceward_control

-- name: before_commit
-- Returns the control row's version, whether the event that was seen is gone, and the id of the last event.
SELECT version, {lacks_event}, (SELECT coalesce(max(id), 0) FROM onceward_events) FROM onceward_control

-- name: insert_payload_if_new
INSERT INTO onceward_payloads VALUES (?, ?) ON CONFLICT (id) DO NOTHING

-- name: log_event
INSERT INTO onceward_events (subject, at, actor, type, state, detail) VALUES (?, ?, ?, ?, ?, ?)

-- THE CONTROL ROW AND BACKGROUND WORK

-- name: control
SELECT {now}, {control_columns} FROM onceward_control

-- name: record_clock_steps
UPDATE onceward_control
SET stepped_back_s = max(stepped_back_s, ?), stepped_forward_s = max(stepped_forward_s, ?),
    unwatched_s = max(unwatched_s, ?), provider_keys_void_before = max(provider_keys_void_before, ?),
    stepped_at = max(stepped_at, ?), padded_s = max(padded_s, ?)

-- name: due_unknown_operations
-- While the ledger is on hold, the index by due time can begin with a long run of queued operations.
SELECT record FROM onceward_operations INDEXED BY onceward_operations_by_state
WHERE state = 'unknown' AND state <> 'succeeded'
    AND due_at <= {now} + (SELECT stepped_back_s FROM onceward_control WHERE id = 'ledger')
    AND upstream NOT IN (SELECT value FROM json_each(?2))
ORDER BY due_at LIMIT ?1

-- REPLAYS AND REFUSED RETRIES

-- name: add_retry_counts
-- Takes the arguments of `add` in ../retry_counts.py. It skips an operation that retention has removed.
INSERT INTO onceward_retry_counts AS known
SELECT added.key, ?1, json_extract(added.value, '$[0]'), {now} - ?3 + json_extract(added.value, '$[1]')
FROM json_each(?2) AS added WHERE EXISTS (SELECT 1 FROM onceward_operations WHERE id = added.key)
ON CONFLICT (operation_id, answer) DO UPDATE
SET retries = known.retries + excluded.retries, last_at = max(known.last_at, excluded.last_at)

-- TELLING A BACKUP FROM THE ORIGINAL (copies.py)

-- name: has_identity_table
SELECT count(*) FROM sqlite_master WHERE name = 'onceward_identity'

-- name: looks_like_a_copy
SELECT NOT is_copy AND (journal_mode <> 'wal' OR file.schema_version < marked.schema_version)
FROM onceward_identity AS marked, pragma_schema_version AS file, pragma_journal_mode

-- name: set_is_copy
UPDATE onceward_identity SET is_copy = ?

-- name: is_marked
SELECT schema_version > 0 FROM onceward_identity

-- name: record_schema_version
UPDATE onceward_identity SET schema_version = ?

-- THE AUDIT TRAIL
-- SQLite has one writer at a time, so it commits events in the order of their ids. The unsealed events are
-- simply those after the last one in the chain.

-- name: first_events_of_subject
SELECT subject, at, actor, type, state, detail FROM onceward_events WHERE subject = ?1 ORDER BY id LIMIT ?2

-- name: last_events_of_subject
-- Returns the newest first, each after the number of events that the subject has.
SELECT (SELECT count(*) FROM onceward_events WHERE subject = ?1), subject, at, actor, type, state, detail
FROM onceward_events WHERE subject = ?1 ORDER BY id DESC LIMIT ?2

-- name: unsealed_events
-- Returns ?1 batches of 20 events, each event after the number of its batch.
SELECT id / 20, id, subject, at, actor, type, state, detail FROM onceward_events
WHERE id > (SELECT coalesce(max(event_id), 0) FROM onceward_chain) ORDER BY id LIMIT 20 * ?

-- name: extend_chain
INSERT INTO onceward_chain (position, event_id, key_id, link) VALUES (?, ?, ?, ?)

-- name: events_outside_the_chain
SELECT id, subject FROM onceward_events AS e
WHERE id < (SELECT max(event_id) FROM onceward_chain)
    AND NOT EXISTS (SELECT 1 FROM onceward_chain WHERE event_id = e.id)
LIMIT ?

-- THE SEARCH INDEX (terms.py)
-- "~" sorts after every character of an id, so a range that ends with it holds the ids with a given start.

-- name: operations_of_links
-- Returns each operation that a link after ?1 and up to ?2 is about, with any other whose id has the same start.
SELECT record FROM (
    SELECT DISTINCT (SELECT substr(subject, 1, 7) FROM onceward_events WHERE id = event_id) AS id_start
    FROM onceward_chain WHERE position > ?1 AND position <= ?2
) CROSS JOIN onceward_operations ON id >= id_start AND id < id_start || '~'

-- name: delete_terms
-- ?1 is a JSON object with the terms that each operation keeps, by its id.
DELETE FROM onceward_terms WHERE (term, created_at, id_start) IN (
    SELECT t.term, t.created_at, t.id_start FROM json_each(?1) AS given
    CROSS JOIN onceward_operations AS o ON o.id = given.key
    CROSS JOIN onceward_terms AS t ON t.created_at = o.created_at AND t.id_start = substr(o.id, 1, 7)
    WHERE t.term NOT IN (SELECT value FROM json_each(given.value))
)

-- name: insert_terms
-- ?1 is a JSON object with the terms of each operation, by its id. An operation that is gone gets none.
INSERT OR IGNORE INTO onceward_terms
SELECT o.created_at, term.value, substr(o.id, 1, 7)
FROM json_each(?1) AS given CROSS JOIN onceward_operations AS o ON o.id = given.key, json_each(given.value) AS term

-- COPYING TO POSTGRES (copying.py)

-- name: columns_of_table
-- Returns each column's name, and whether it is a boolean.
SELECT name, type = 'boolean' FROM pragma_table_info(?)
