"""Reads the whole ledger at the end of a run, and takes each write's state to the books."""

import asyncio

import asyncpg

from tests.soak.books import BROKEN, DOUBLED

CALM_WITHIN_S = 180
_UNSETTLED = """
    SELECT count(*) FROM onceward_operations
    WHERE state IN ('queued', 'in_flight', 'unknown') AND NOT needs_review"""
_HOLDS = "SELECT detail::text FROM onceward_events WHERE type = 'held'"
_STATES = """
    SELECT split_part(workflow.name, '-', 2)::bigint, op.state, op.needs_review
    FROM onceward_operations AS op JOIN onceward_workflows AS workflow ON workflow.id = op.workflow_id"""


async def audit(books, ledger_url):
    connection = await asyncpg.connect(ledger_url, ssl=False, target_session_attrs="primary")
    try:
        for _ in range(CALM_WITHIN_S):
            if not await connection.fetchval(_UNSETTLED):
                break
            await asyncio.sleep(1)
        for (detail,) in await connection.fetch(_HOLDS):
            books.violation(BROKEN, f"the ledger held itself: {detail}")
        is_recorded = bytearray(books.begun)
        async with connection.transaction():
            await connection.execute("SET LOCAL cursor_tuple_fraction = 1")  # Every row will be read.
            async for number, state, is_flagged in connection.cursor(_STATES, prefetch=5000):
                if is_recorded[number]:
                    books.violation(DOUBLED, f"order-{number} has two operations")
                is_recorded[number] = True
                books.recorded(number, state, is_flagged)
    finally:
        connection.terminate()
    for number, found in enumerate(is_recorded):
        if not found:
            books.recorded(number, None, is_flagged=False)
