"""The words by which a search finds an operation. They come only from what an operator may be shown."""

import re
import string
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from urllib.parse import unquote

import orjson

from onceward.model.messages import Request, header
from onceward.model.records import Operation
from onceward.model.secret_names import secret_named
from onceward.model.secret_texts import HIDDEN, hide_in_text
from onceward.model.snapshot import Snapshot
from onceward.policy.schema import Limits
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import redaction, views
from onceward.rules.identity import credentials
from onceward.rules.identity.idempotency_keys import KEY_HEADER, unquoted
from onceward.rules.payloads import request_if_kept, stored_response

MOST_WORDS = 200
"""The limit for each of the path, the arguments and the response."""
SEARCHED_CHARS = 64 * 1024
SEARCHED_TEXT_CHARS = 16 * 1024
"""Only this much is read of all the values in a body, and of any one of them."""
LONGEST_WORD_CHARS = 255
LONGEST_BODY_BYTES = views.MAX_DECODED_BYTES

_PUNCTUATION = "\"'`“”‘’.,;:!?#()[]{}<>"  # noqa: RUF001
_PIECE_OF_TEXT = re.compile(r"[\w@.+-]{3,}")
_SIGN_OF_AN_IDENTIFIER = re.compile(r"[\d@_]")
_SIGN_OF_TEXT = re.compile(r'[\s<"=]')
_WORD_CHARACTERS = string.ascii_letters + string.digits + "_@.+-/="
_FORMAT_OR_VERB = re.compile(r"(\.json|\.xml|:[A-Za-z]+)$")
"""What may follow an id in a path, as in `5001.json` and `5001:cancel`."""
_VERSION = re.compile(r"v\d")
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")


def split_words(text: str) -> list[str]:
    """Split a text at its spaces, and put each word in the form in which words are compared."""
    return [
        word.strip(_PUNCTUATION) or word for word in unicodedata.normalize("NFC", text).casefold().split()
    ]


def of_name(op: Operation) -> set[str]:
    """Return the words of the workflow's name, both whole and in parts."""
    whole = split_words(op.workflow or "")
    return {*whole, *_LETTERS_AND_DIGITS.findall(" ".join(whole))}


def payloads_needed(op: Operation) -> list[str]:
    """Return the ids of the payloads that reading the operation's words usually takes."""
    return [
        name for name in (op.request_payload, op.response_payload, op.before_payload, op.definition) if name
    ]


def shown_words(policy: ActivePolicy, snapshot: Snapshot, op: Operation) -> set[str]:
    """Return the words that find the operation under this policy."""
    return _words(snapshot, policy, op, views.hidden_fields(snapshot, policy, op))


def indexed_words(policy: ActivePolicy, snapshot: Snapshot, op: Operation) -> set[str]:
    """Return the words for the index.

    With no policy, `shown_words` leaves out what any route of the upstream hides. That must not keep a
    proxy, which knows the operation's own route, from finding those values later.
    """
    if not policy.is_absent:
        return shown_words(policy, snapshot, op)
    sources = views.with_original(snapshot, op)
    return _words(
        snapshot, policy, op, {*chain(*(redaction.pinned_fields(snapshot, each) for each in sources))}
    )


def _words(snapshot: Snapshot, policy: ActivePolicy, op: Operation, fields: set[str]) -> set[str]:
    limits, hider = policy.limits, views.value_hider(snapshot, policy, op, fields)
    request = request_if_kept(snapshot, op) if op.request_bytes <= LONGEST_BODY_BYTES else None
    arguments = views.shown_arguments(snapshot, op, limits) if request else None
    response_texts = _texts(_response(snapshot, policy, op, fields), fields, hider, limits)
    if request and (op.needs_callers_credentials or op.is_undo_or_confirm):
        response_texts = (_without_echoes(text, request) for text in response_texts)
    # An undo or a confirm may carry the original's hidden values in its path.
    path = hider.hide_in(op.shown_path) if op.is_undo_or_confirm else op.shown_path
    key = op.own_key or (request and header(request.headers, KEY_HEADER)) or ""
    return {
        *of_name(op),
        *_first_words(_path_texts(hide_in_text(path))),
        *_first_words(hide_in_text(hider.hide_in(unquoted(key))).split()),
        *_first_words(_texts(arguments, fields, hider, limits)),
        *_first_words(response_texts),
    }


def _response(snapshot: Snapshot, policy: ActivePolicy, op: Operation, fields: set[str]) -> object:
    """Return the response's body as a tree or a text, less the free text that `redact` hides whole."""
    is_short = op.response_bytes <= LONGEST_BODY_BYTES
    content = views.decoded_content(stored_response(snapshot, op) if is_short else None) or b""
    tree = views.parsed_json(content, policy.limits)
    if tree is None:
        return None if fields else content.decode(errors="replace")
    upstream = policy.upstreams.get(op.upstream)
    if fields and (upstream is None or upstream.speaks_mcp):
        return redaction.hide_fields(tree, redaction.TOOL_TEXTS, [])
    return tree


def _without_echoes(text: str, request: Request) -> str:
    for echo in sorted(credentials.echoed_secrets(text, request), key=len, reverse=True):
        text = text.replace(echo, HIDDEN)
    return text


def _path_texts(path: str) -> Iterator[str]:
    for segment in map(unquote, path.split("/")):
        if not _VERSION.fullmatch(segment):
            yield segment
            yield _FORMAT_OR_VERB.sub("", segment)


def _texts(tree: object, fields: set[str], hider: redaction.ValueHider, limits: Limits) -> Iterator[str]:
    """Yield the texts and numbers that are not hidden, the least deeply nested first."""
    secrets: list[object] = []
    waiting = deque([redaction.hide_fields(_with_json_texts_read(tree, limits), fields, secrets)])
    # `hider` knows the values that are hidden in the stored bodies, but not those in the JSON of their texts.
    inner_hider = redaction.ValueHider(secrets)
    chars_left = SEARCHED_CHARS
    while waiting and chars_left > 0:
        value = waiting.popleft()
        if isinstance(value, dict | list):
            waiting.extend(value.values() if isinstance(value, dict) else value)
        elif value is not None and not isinstance(value, bool):
            text = value if isinstance(value, str) else orjson.dumps(value).decode()
            text = inner_hider.hide_in(hider.hide_in(text))
            if len(text) > SEARCHED_TEXT_CHARS:  # The cut must not make a word out of the start of one.
                text = text[:SEARCHED_TEXT_CHARS].rstrip(_WORD_CHARACTERS)
            chars_left -= len(text)
            yield text


def _with_json_texts_read(tree: object, limits: Limits) -> object:
    """Make a text that holds JSON, as a tool's result often does, a part of the tree."""
    if isinstance(tree, dict):
        return {
            name: child if secret_named(name) else _with_json_texts_read(child, limits)
            for name, child in tree.items()
        }
    if isinstance(tree, list):
        return [_with_json_texts_read(child, limits) for child in tree]
    if isinstance(tree, str) and tree.lstrip().startswith(("{", "[")):
        return views.parsed_json(tree.encode(), limits) or tree
    return tree


def _first_words(texts: Iterable[str]) -> list[str]:
    """Return each text that is one word, and what looks like an identifier in the others."""
    found: dict[str, None] = {}
    for text in texts:
        pieces = [text] if HIDDEN not in text and len(text.split(maxsplit=1)) == 1 else []
        if _SIGN_OF_TEXT.search(text):
            pieces += filter(_SIGN_OF_AN_IDENTIFIER.search, _PIECE_OF_TEXT.findall(text))
        for piece in pieces:
            if len(piece) <= LONGEST_WORD_CHARS:
                found.update(dict.fromkeys(split_words(piece)))
            if len(found) >= MOST_WORDS:
                return list(found)
    return list(found)
