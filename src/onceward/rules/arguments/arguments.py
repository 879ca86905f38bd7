"""`Arguments`: the parsed query and body of one call.

Keys get their digests from it, gates and expressions get its fields, and listings get a printable view.
`read_arguments` builds one from a request.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from types import MappingProxyType

from onceward.model.messages import Request
from onceward.model.refusals import Code, Refusal
from onceward.model.secret_texts import HIDDEN
from onceward.rules.arguments.bounds import LimitExceeded, ReadLimits
from onceward.rules.arguments.canonical import digest
from onceward.rules.arguments.dotted_fields import drop_field, find_field
from onceward.rules.arguments.normalize import normalized
from onceward.rules.arguments.query_secrets import KINDS_IN_THE_KEY, is_mark_of, parameters_of
from onceward.rules.arguments.reading import KINDS_COMPARED_BY_BYTES, Reading, read_body, read_query
from onceward.rules.arguments.values import (
    Value,
    name_for_message,
    printable,
    with_form_types,
    with_plain_types,
)

IDEMPOTENCY_FIELDS = ("idempotency_key", "idempotencyKey")
"""Top-level fields that are left out of the key, since models invent a new value for each try."""
_CSRF_FIELDS = frozenset(
    {"csrf", "_csrf", "csrf_token", "_csrf_token", "csrfToken", "csrfmiddlewaretoken", "_xsrf", "xsrf_token"}
    | {"authenticity_token", "__RequestVerificationToken"}
)
"""Top-level fields of a body that are left out of the key, since web frameworks renew them for each form.

No other secret in a body is left out, because any other field may say what the call does.
"""
_NO_RULES: Mapping[str, str] = MappingProxyType({})
_MAX_CHANGED_NAMES = 50


class Arguments:
    """The query and the body of one call, with the ways to compare and show them.

    Where a method takes `ignore` and `normalize`, those are the route's `key.ignore` and `key.normalize`.
    """

    __slots__ = (
        "_body",
        "_fields",
        "_keyed_body",
        "_keyed_query",
        "_plain_digest",
        "_query",
        "_shown_query",
        "is_query_apart",
    )

    def __init__(self, query: Reading, body: Reading) -> None:
        # `_query` and `_body` are as the caller sent them. `_separate_secrets` narrows the `_keyed_` ones to
        # what goes into the key, and hides the secrets in `_shown_query`.
        self._query = self._keyed_query = self._shown_query = query
        self._body = self._keyed_body = body
        self.is_query_apart = False
        """Whether the query only says where the call goes, as it does for an MCP server.

        Such a query still goes into the key, but it adds nothing to `fields`, and `canonical` applies neither
        `ignore` nor `normalize` to it.
        """
        self._plain_digest = b""
        self._fields: dict[str, object] | None = None

    @property
    def readings(self) -> tuple[Reading, Reading]:
        """The query and the body separately, for protocols whose body may be an array or plain text."""
        return self._query, self._body

    def with_secrets_compared(self) -> "Arguments | None":
        """Return these arguments with credentials, signatures and CSRF tokens counted in the digest too.

        Format 1 made its keys that way. Returns None if the call has no such secret.
        """
        if self._keyed_query is self._query and self._keyed_body is self._body:
            return None
        unfiltered = Arguments(self._query, self._body)
        unfiltered.is_query_apart = self.is_query_apart
        return unfiltered

    def canonical(self, ignore: Sequence[str] = (), normalize: Mapping[str, str] = _NO_RULES) -> bytes:
        """Return a digest that two calls share exactly when their arguments mean the same."""
        is_plain = not (ignore or normalize)
        if is_plain and self._plain_digest:
            return self._plain_digest
        query, body = self.compared_trees(ignore, normalize)
        found = digest([self._keyed_query.kind, query, self._keyed_body.kind, body])
        if is_plain:
            self._plain_digest = found
        return found

    def digest_of_fields(self, fields: Sequence[str], normalize: Mapping[str, str]) -> bytes:
        """Return a digest of the `key.intent` fields alone, whether they came by query, form or JSON.

        Refuses the call if one of those fields is missing or empty.
        """
        picked = self.picked_fields(fields, normalize)
        for field, value in picked.items():
            if value in (None, "", [], {}):
                raise Refusal(
                    Code.IDENTITY_MISSING,
                    f"The field '{field}' identifies this action, and it is missing, null or empty. "
                    "Nothing was sent.",
                )
        return digest(with_form_types(picked))

    def picked_fields(self, fields: Sequence[str], normalize: Mapping[str, str]) -> dict[str, Value]:
        """Return the value of each dotted field, or None for one that is missing."""
        tree = normalized(self.fields, normalize)
        return {field: find_field(tree, field) for field in fields}

    def compared_trees(self, ignore: Sequence[str], normalize: Mapping[str, str]) -> tuple[Value, Value]:
        """Return the query and the body as `canonical` compares them: as trees, or else as bytes."""
        query_rules = ((), {}) if self.is_query_apart else (ignore, normalize)
        return (
            _comparable_tree(self._keyed_query, *query_rules),
            _comparable_tree(self._keyed_body, ignore, normalize),
        )

    @property
    def fields(self) -> dict[str, object]:
        """The fields of the query and the body together, which expressions know as `args`.

        Refuses the call if the query or the body has no single reading, or if they disagree on a field.
        """
        # Not a `cached_property`: in Python 3.11 all instances share its lock, which a large body would hold.
        if self._fields is None:
            self._fields = self._read_fields(Reading("form", b"") if self.is_query_apart else self._query)
        return self._fields

    def _read_fields(self, query: Reading) -> dict[str, object]:
        for source, reading in (("query", query), ("body", self._body)):
            if reading.problem:
                raise Refusal(
                    Code.BAD_REQUEST,
                    f"This route reads the call's fields, and the {source} has no single reading: "
                    f"{reading.problem}. Nothing was sent.",
                )
        body = with_plain_types(self._body.tree) if isinstance(self._body.tree, dict) else {}
        return _merge_fields(with_plain_types(query.tree), body, "") if query.tree else body

    def shown(self) -> object:
        """Return the arguments for a listing: `fields` if they cover everything, else query and body apart.

        The query's secrets are hidden here, before the two are merged, because a name that marks a secret in
        a query may be an ordinary field in a body.
        """
        query = self._shown_query
        if isinstance(self._body.tree, dict) and not self._body.is_compared_by_bytes:
            with suppress(Refusal):
                return printable(self.fields if query is self._query else self._read_fields(query))
        sides = {"query": query, "body": self._body}
        return {source: _for_listing(reading) for source, reading in sides.items() if reading.content}

    def names(self) -> set[str]:
        """Return the dotted name of every field, or `body` or `query` for one that has no fields."""
        sides = {"query": self._query, "body": self._body}
        return {name for source, side in sides.items() for name in _field_names(side, side.tree, source)}

    def compared_names(self, ignore: Sequence[str]) -> set[str]:
        """Return those of `names` that go into the `canonical` digest."""
        sides = {"query": self._keyed_query, "body": self._keyed_body}
        return {
            name
            for source, side in sides.items()
            for name in _field_names(side, _comparable_tree(side, ignore, {}), source)
        }

    def changed_from(
        self, other: "Arguments", ignore: Sequence[str] = (), normalize: Mapping[str, str] = _NO_RULES
    ) -> list[str]:
        """Return the dotted names of the fields that differ from those of `other`, a stored call.

        A difference that lies in no single field is named `body` or `query`.
        """
        names: set[str] = set()
        query, stored = self._keyed_query, other._keyed_query
        stored = replace(stored, tree=_with_marks_resolved(stored.tree, query.tree))
        for source, new, old in (("query", query, stored), ("body", self._keyed_body, other._keyed_body)):
            ours, theirs = _comparable_tree(new, ignore, normalize), _comparable_tree(old, ignore, normalize)
            if new.kind == old.kind:
                changed = set(_differing_names(ours, theirs, ""))
            else:
                changed = set(_differing_names(with_form_types(ours), with_form_types(theirs), "")) or {
                    source
                }
            names |= {name or source for name in changed}
        return sorted(names)[:_MAX_CHANGED_NAMES]

    def _separate_secrets(self, query: str, limits: ReadLimits) -> None:
        """Leave the body's CSRF tokens and the query's credentials and signatures out of the key.

        Every secret in the query is also hidden from listings.
        """
        tree = self._body.tree
        if (
            isinstance(tree, dict)
            and not _CSRF_FIELDS.isdisjoint(tree)
            and not self._body.is_compared_by_bytes
        ):
            kept = {name: value for name, value in tree.items() if name not in _CSRF_FIELDS}
            self._keyed_body = replace(self._body, tree=kept)
        parameters = parameters_of(query) if query else []
        if not parameters or not any(each.secret for each in parameters):
            return
        shown = (each.with_value(HIDDEN) if each.secret else each.written for each in parameters)
        self._shown_query = read_query("&".join(shown), limits)
        keyed = [each.written for each in parameters if each.secret in KINDS_IN_THE_KEY]
        if len(keyed) < len(parameters):
            self._keyed_query = read_query("&".join(keyed), limits)


def read_arguments(request: Request, limits: ReadLimits) -> Arguments:
    """Parse a request's query and body. Refuses the call as `too_large` if either is over a limit.

    Input that has no single reading is not refused here. It is compared by its bytes, and is refused only if
    something asks for its fields.
    """
    source = "query"
    try:
        query = read_query(request.query, limits)
        source = "body"
        arguments = Arguments(query, read_body(request, limits))
        source = "query"
        arguments._separate_secrets(request.query, limits)
        return arguments
    except LimitExceeded as error:
        raise Refusal(Code.TOO_LARGE, f"The {source} is too large: {error}. Nothing was sent.") from None


def _comparable_tree(reading: Reading, ignore: Sequence[str], normalize: Mapping[str, str]) -> Value:
    """Return what a query or body adds to a digest: its bytes, or its tree under the route's key rules."""
    if reading.kind in KINDS_COMPARED_BY_BYTES:
        return reading.content
    tree = reading.tree
    if isinstance(tree, dict) and (IDEMPOTENCY_FIELDS[0] in tree or IDEMPOTENCY_FIELDS[1] in tree):
        tree = {name: value for name, value in tree.items() if name not in IDEMPOTENCY_FIELDS}
    for field in ignore:
        tree = drop_field(tree, field)
    return normalized(tree, normalize) if normalize else tree


def _with_marks_resolved(stored: Value, given: Value) -> Value:
    """Return a stored query's tree, with each mark replaced by the `given` value if it is that value's mark.

    A stored query has marks in place of its secrets, so without this every secret would seem changed.
    """
    if isinstance(stored, dict) and isinstance(given, dict):
        return {name: _with_marks_resolved(value, given.get(name)) for name, value in stored.items()}
    if isinstance(stored, list) and isinstance(given, list) and len(stored) == len(given):
        return type(stored)(map(_with_marks_resolved, stored, given))
    is_same = isinstance(stored, str) and isinstance(given, str) and is_mark_of(stored, given)
    return given if is_same else stored


def _merge_fields(query: dict[str, Value], body: dict[str, Value], prefix: str) -> dict[str, Value]:
    """Merge the fields of a query and a body. Refuses the call if they give one field different values."""
    merged = query | body
    for name in [name for name in query if name in body]:
        if isinstance(query[name], dict) and isinstance(body[name], dict):
            merged[name] = _merge_fields(query[name], body[name], name_for_message(f"{prefix}{name}."))
        elif digest(with_form_types(query[name])) != digest(with_form_types(body[name])):
            field = name_for_message(prefix + name)
            raise Refusal(
                Code.BAD_REQUEST, f"The query and the body give '{field}' different values. Nothing was sent."
            )
    return merged


def _for_listing(reading: Reading) -> object:
    if reading.is_compared_by_bytes:
        return {"size": len(reading.content), "sha256": sha256(reading.content).hexdigest()}
    return printable(reading.tree)


def _field_names(reading: Reading, tree: Value, source: str) -> Iterator[str]:
    if isinstance(tree, dict) and not reading.is_compared_by_bytes:
        yield from _leaf_names(tree, "")
    elif reading.content:
        yield source


def _leaf_names(tree: dict[str, Value], prefix: str) -> Iterator[str]:
    for name, value in tree.items():
        if isinstance(value, dict) and value:
            yield from _leaf_names(value, name_for_message(f"{prefix}{name}."))
        else:
            yield name_for_message(prefix + name)


def _differing_names(ours: Value, theirs: Value, name: str) -> Iterator[str]:
    """Yield the dotted names at which two trees differ. `name` is the trees' own, and empty at the root."""
    prefix = f"{name}." if name else ""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        yield from (name_for_message(prefix + key) for key in ours.keys() ^ theirs.keys())
        for key in ours.keys() & theirs.keys():
            yield from _differing_names(ours[key], theirs[key], name_for_message(prefix + key))
    elif isinstance(ours, list) and type(ours) is type(theirs) and len(ours) == len(theirs):
        for index, element in enumerate(ours):
            yield from _differing_names(element, theirs[index], name_for_message(f"{prefix}{index}"))
    elif digest(ours) != digest(theirs):
        yield name
