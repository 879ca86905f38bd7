"""Approves, denies or resolves the operations that a command names by their ids, or selects by filters."""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import typer

from onceward.cli.operations.finding import operations_with_ids, whole_id, whole_id_or_exit
from onceward.cli.operations.rows import OPERATIONS
from onceward.cli.shared.listings import Entry, Filters
from onceward.cli.shared.operator_client import OperatorClient
from onceward.cli.shared.output import BAD_USAGE, CHECK_FAILED, fail, print_json, print_note, print_table
from onceward.model.states import State

MAX_OPERATIONS = 1000
"""The most that the operator API takes in one action."""
SHORTEST_ID_CHARS = 6
"""A shorter start of an id could be a slip that happens to match one operation."""


@dataclass(frozen=True, slots=True)
class Selection:
    """The operations that a command is about. Making one exits if its arguments select nothing clearly."""

    ids: list[str]
    filters: Filters

    def __post_init__(self) -> None:
        given = {name: value for name, value in self.filters.items() if value not in (None, False)}
        if bool(self.ids) == bool(given):
            fail("Give either one or more ids, or filters such as --state.", BAD_USAGE)
        for name, value in given.items():
            # An unset variable in a script must not select everything.
            if not str(value).strip():
                fail(f"--{name} is empty: give it a value, or leave it out.", BAD_USAGE)
        if any(len(each) < SHORTEST_ID_CHARS for each in self.ids):
            fail(f"Nothing was changed: give at least {SHORTEST_ID_CHARS} characters of each id.", BAD_USAGE)
        if len(self.ids) > MAX_OPERATIONS:
            fail(f"One action takes at most {MAX_OPERATIONS:,} operations.", BAD_USAGE)

    @property
    def is_single(self) -> bool:
        return len(self.ids) == 1


@dataclass(frozen=True, slots=True)
class Action:
    client: OperatorClient
    name: str
    """The last segment of the API's path."""
    body: dict[str, Any]
    as_json: bool
    is_confirmed: bool
    attempts: int | None = None

    def take(self, selection: Selection) -> None:
        """Take the action and print the results. Exits with a failure if any operation refused it."""
        if selection.is_single:
            self._take_on_one(whole_id_or_exit(self.client, selection.ids[0]))
            return
        ops, missing = (
            self._named(selection.ids) if selection.ids else (self._matching(selection.filters), [])
        )
        results = self._take_on_each(ops) if ops else []
        refusal = {"result": "refused", "state": None, "decided_by": None}
        self._report(
            results + [{"id": each, **refusal, "message": "There is no such operation."} for each in missing]
        )

    def _take_on_one(self, operation_id: str) -> None:
        body = self.body if self.attempts is None else self.body | {"attempts": self.attempts}
        operation = self.client.call("POST", f"/operations/{operation_id}/{self.name}", body=body)
        if self.as_json:
            print_json(operation)
        else:
            print(f"Operation {operation['id']} is now {operation['state']}.")

    def _named(self, given: list[str]) -> tuple[list[Entry], list[str]]:
        """Return the operations that have these ids, and the ids that none has."""
        ids = {each: whole_id(self.client, each) for each in given}
        ops = operations_with_ids(self.client, list(dict.fromkeys(filter(None, ids.values()))), {})
        found = {op["id"] for op in ops}
        return ops, [each for each, whole in ids.items() if whole not in found]

    def _matching(self, filters: Filters) -> list[Entry]:
        if not filters["state"]:
            # Onceward is still probing or resending an unknown write that it has not flagged.
            waiting = {"state": State.UNKNOWN, "needs_review": True}
            filters = filters | (waiting if self.name == "resolve" else {"state": State.AWAITING_APPROVAL})
        ops, _ = OPERATIONS.fetch(self.client, MAX_OPERATIONS + 1, None, filters)
        if len(ops) > MAX_OPERATIONS:
            fail(
                f"Nothing was changed: more than {MAX_OPERATIONS:,} operations match. Take some at a time, "
                f"starting with --since {ops[MAX_OPERATIONS // 2]['created_at']}",
                BAD_USAGE,
            )
        if self._rules_out_unseen:
            ops = _unchanged_since(filters["until"], ops)
        if not ops:
            flagged = " and needs review" if filters["needs_review"] else ""
            print_note(f"No operation that is {filters['state']}{flagged} matches.")
        return ops[::-1]

    def _take_on_each(self, ops: list[Entry]) -> list[Entry]:
        self._confirm(ops)
        items = [{"id": op["id"], "revision": op["revision"], **self._checked_attempts(op)} for op in ops]
        return list(
            self.client.call("POST", f"/operations/{self.name}", body=self.body | {"items": items})["data"]
        )

    def _checked_attempts(self, op: Entry) -> dict[str, int]:
        if self.attempts is not None:
            return {"attempts": self.attempts}
        # A script that runs twice must not rule out the attempt that its first run allowed.
        return {"attempts": min(op["attempts"], 1)} if self._rules_out_unseen else {}

    @property
    def _rules_out_unseen(self) -> bool:
        """Whether the action lets writes be sent again, although nobody will see the list of them."""
        return self.is_confirmed and self.body.get("outcome") == State.NOT_EXECUTED

    def _confirm(self, ops: list[Entry]) -> None:
        outcome = f" as {self.body['outcome']}" if "outcome" in self.body else ""
        what = f"{self.name} {len(ops):,} operation{'s' if len(ops) > 1 else ''}{outcome}"
        if self.is_confirmed:
            print_note(f"About to {what}.")
            return
        OPERATIONS.print_entries(ops, sys.stderr)
        if not sys.stdin.isatty():
            fail(f"Nothing was changed: there is no terminal to ask on. To {what}, add --yes.", BAD_USAGE)
        if not typer.confirm(f"{what.capitalize()}?", err=True):
            fail("Nothing was changed.")

    def _report(self, results: list[Entry]) -> None:
        counts = Counter(each["result"] for each in results)
        if self.as_json:
            print_json({"data": results})
        else:
            print_table((each["id"], each["result"], each["message"]) for each in results)
            print(f"{counts['done']} done, {counts['already']} already so, {counts['refused']} refused.")
        if counts["refused"]:
            raise SystemExit(CHECK_FAILED)


def _unchanged_since(until: object, ops: list[Entry]) -> list[Entry]:
    """Drop the operations that changed after `until`: one that was created before it may be sent later.

    Exits unless `until` is a fixed time in the past. An age would mean another time on each run.
    """
    from onceward.admin.times import read_time

    checked_at = read_time(str(until), ends_the_day=True) if until else None
    if not isinstance(checked_at, float) or checked_at > time.time():
        fail(
            "Nothing was changed: these filters would also match writes that you have not checked. With "
            "--yes, give --until the time at which you checked, such as 2025-01-31T12:00:00Z.",
            BAD_USAGE,
        )
    unchanged = [op for op in ops if datetime.fromisoformat(op["changed_at"]).timestamp() < checked_at]
    if len(unchanged) < len(ops):
        print_note(f"Left out, for having changed since --until: {len(ops) - len(unchanged):,}.")
    return unchanged
