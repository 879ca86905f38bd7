"""Records the console sessions that operators have signed out of, so that every replica refuses them.

Only each operator's latest sign-outs are kept. A session that is older than all of those counts as ended
too, so the table stays small and yet no sign-out is ever forgotten, unless a restore loses it.
"""

from onceward.ledger.store import Store

KEPT_PER_OPERATOR = 100


async def add(store: Store, operator: str, session: str, expires_at: int) -> None:
    """Record a sign-out, and drop the operator's oldest beyond the limit."""
    async with store.transaction("exclusive") as transaction:
        await transaction.query("add_sign_out", operator, session, expires_at)
        await transaction.query("trim_sign_outs", operator, KEPT_PER_OPERATOR)


async def has_ended(store: Store, operator: str, session: str, expires_at: int) -> bool:
    """Return whether the session was signed out, or is so old that its sign-out may have been dropped."""
    as_new_or_newer = await store.query("sign_outs_from", operator, expires_at)
    return (session,) in as_new_or_newer or len(as_new_or_newer) >= KEPT_PER_OPERATOR
