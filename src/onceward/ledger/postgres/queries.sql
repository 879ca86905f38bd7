-- The named queries that are particular to Postgres. The shared ones are in ../queries.sql, which explains the braces.
-- The two statements that load and commit a batch are built in statements.py.

-- MIGRATIONS

-- name: has_migrations_table
SELECT to_regclass('onceward_migrations') IS NOT NULL

-- name: has_names_table
SELECT to_regclass('onceward_names') IS NOT NULL

-- THE CONTROL ROW AND BACKGROUND WORK

-- name: control
SELECT date_part('epoch', clock_timestamp()), {control_columns} FROM onceward_control WHERE id = 'ledger'

-- name: record_clock_steps
UPDATE onceward_control
SET stepped_back_s = greatest(stepped_back_s, $1), stepped_forward_s = greatest(stepped_forward_s, $2),
    unwatched_s = greatest(unwatched_s, $3), provider_keys_void_before = greatest(provider_keys_void_before, $4),
    stepped_at = greatest(stepped_at, $5), padded_s = greatest(padded_s, $6)

-- name: due_unknown_operations
-- `+ 0` keeps the planner off the index by due time. While the ledger is on hold, that index can begin
-- with a long run of queued operations.
SELECT record FROM onceward_operations
WHERE state = 'unknown' AND state <> 'succeeded'
    AND due_at + 0 <= {now} + (SELECT stepped_back_s FROM onceward_control WHERE id = 'ledger')
    AND upstream <> ALL($2)
ORDER BY due_at + 0 LIMIT $1

-- REPLAYS AND REFUSED RETRIES

-- name: add_retry_counts
-- Takes the arguments of `add` in ../retry_counts.py. It skips an operation that retention has removed.
INSERT INTO onceward_retry_counts AS known
SELECT added.key, $1, (added.value ->> 0)::bigint, {now} - $3 + (added.value ->> 1)::float8
FROM json_each($2::text::json) AS added WHERE (SELECT TRUE FROM onceward_operations WHERE id = added.key)
ON CONFLICT (operation_id, answer) DO UPDATE
SET retries = known.retries + excluded.retries, last_at = greatest(known.last_at, excluded.last_at)

-- RESTORES AND FAILOVERS

-- name: mark_identity
-- The function is defined in migrations/0002_right_ledger.sql.
SELECT onceward_mark_identity()

-- name: touch_and_list_heartbeats
-- For failover_wait.py. Changes the heartbeat of process $1, which tells the others that it has checked the
-- ledger. Returns the heartbeats of the processes in $3. If $3 is null, it returns those of the other
-- processes that had beaten within $2 seconds of the last heartbeat of $1.
WITH answer AS (UPDATE onceward_processes SET beat_at = beat_at + 0.001 WHERE id = $1)
SELECT id, beat_at FROM onceward_processes
WHERE id = ANY($3::text[]) OR (
    $3 IS NULL AND id <> $1 AND beat_at > (SELECT beat_at FROM onceward_processes WHERE id = $1) - $2
)

-- THE AUDIT TRAIL
-- Postgres can commit events out of the order of their ids. So each commit lists its events in one row of
-- `onceward_unsealed`, called a batch, which is deleted when they are added to the chain.

-- name: log_event
WITH event AS (
    INSERT INTO onceward_events (subject, at, actor, type, state, detail) VALUES ($1, $2, $3, $4, $5, $6)
    RETURNING id
)
INSERT INTO onceward_unsealed SELECT id, ARRAY[id] FROM event

-- name: first_events_of_subject
-- Here and in the next query, `+ 0` keeps the planner from walking through all events in the order of their ids.
SELECT subject, at, actor, type, state, detail FROM onceward_events WHERE subject = $1 ORDER BY id + 0 LIMIT $2

-- name: last_events_of_subject
-- Returns the newest first, each after the number of events that the subject has.
SELECT (SELECT count(*) FROM onceward_events WHERE subject = $1), subject, at, actor, type, state, detail
FROM onceward_events WHERE subject = $1 ORDER BY id + 0 DESC LIMIT $2

-- name: unsealed_events
-- Returns the events of the first $1 batches, each after the number of its batch. `OFFSET 0` makes the
-- planner look up each event by its id.
SELECT u.first, e.id, e.subject, e.at, e.actor, e.type, e.state, e.detail::text
FROM (SELECT first, unnest(events) AS id FROM (SELECT * FROM onceward_unsealed ORDER BY first LIMIT $1) AS q) AS u
LEFT JOIN LATERAL (SELECT * FROM onceward_events WHERE id = u.id OFFSET 0) AS e ON TRUE
ORDER BY u.id

-- name: extend_chain
WITH sealed AS (DELETE FROM onceward_unsealed WHERE first = ANY($2::bigint[]))
INSERT INTO onceward_chain (position, event_id, key_id, link)
SELECT * FROM unnest($1::onceward_chain_row[])

-- name: events_outside_the_chain
SELECT id, subject FROM onceward_events AS e
WHERE NOT EXISTS (SELECT 1 FROM onceward_chain WHERE event_id = e.id)
    AND NOT EXISTS (SELECT 1 FROM onceward_unsealed, unnest(events) AS waiting WHERE waiting = e.id)
LIMIT $1

-- THE SEARCH INDEX (terms.py)
-- "~" sorts after every character of an id, so a range that ends with it holds the ids with a given start.
-- `OFFSET 0` makes the planner look up each row by itself.

-- name: operations_of_links
-- Returns each operation that a link after $1 and up to $2 is about, with any other whose id has the same start.
SELECT o.record FROM (
    SELECT DISTINCT (SELECT substr(subject, 1, 7) FROM onceward_events WHERE id = event_id) AS id_start
    FROM onceward_chain WHERE position > $1 AND position <= $2
) AS changed,
    LATERAL (SELECT record FROM onceward_operations WHERE id >= id_start AND id < id_start || '~' OFFSET 0) AS o

-- name: delete_terms
-- $1 is a JSON object with the terms that each operation keeps, by its id.
DELETE FROM onceward_terms WHERE ctid = ANY(ARRAY(
    SELECT t.ctid FROM jsonb_each($1::text::jsonb) AS given,
        LATERAL (SELECT created_at FROM onceward_operations WHERE id = given.key OFFSET 0) AS o,
        LATERAL (
            SELECT ctid, term FROM onceward_terms
            WHERE created_at = o.created_at AND id_start = substr(given.key, 1, 7) OFFSET 0
        ) AS t
    WHERE NOT given.value @> to_jsonb(t.term)
))

-- name: insert_terms
-- $1 is a JSON object with the terms of each operation, by its id. An operation that is gone gets none.
INSERT INTO onceward_terms
SELECT o.created_at, term::integer, substr(given.key, 1, 7)
FROM json_each($1::text::json) AS given,
    LATERAL (SELECT created_at FROM onceward_operations WHERE id = given.key OFFSET 0) AS o,
    json_array_elements_text(given.value) AS term
ON CONFLICT DO NOTHING

-- COPYING FROM SQLITE (copying.py)

-- name: clear_for_copy
-- Empties the tables that can have rows in a ledger with no operations, workflows or events.
WITH upstreams AS (DELETE FROM onceward_upstreams), tallies AS (DELETE FROM onceward_tallies),
    names AS (DELETE FROM onceward_names), sign_outs AS (DELETE FROM onceward_sign_outs)
DELETE FROM onceward_control

-- name: take_over_copied_events
-- Lists the copied events that are not yet in the chain as unsealed, and makes new ids follow theirs.
WITH waiting AS (
    INSERT INTO onceward_unsealed SELECT min(id), array_agg(id) FROM onceward_events
    WHERE id > (SELECT coalesce(max(event_id), 0) FROM onceward_chain) GROUP BY id / 10
)
SELECT setval(pg_get_serial_sequence('onceward_events', 'id'), coalesce(max(id), 0) + 1, false) FROM onceward_events
