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
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import redaction, views
from onceward.rules.identity import credentials
from onceward.rules.identity.idempotency_keys import KEY_HEADER, unquoted
from onceward.rules.payloads import request_if_kept, stored_response

MOST_WORDS = 1000
"""The limit for each of the path, the arguments and the response."""
SEARCHED_CHARS = 64 * 1024
SEARCHED_TEXT_CHARS = 16 * 1024
"""Only this much is read of all the values in a body, and of any one of them."""
LONGEST_WORD_CHARS = 255
LONGEST_BODY_BYTES = views.MAX_DECODED_BYTES

_PUNCTUATION = "\"'`“”‘’.…,;:!?#()[]{}<>"  # noqa: RUF001
_PIECE_OF_TEXT = re.compile(r"[\w@.+-]{3,}")
_SIGN_OF_AN_IDENTIFIER = re.compile(r"[\d@_]")
_ID_AS_A_KEY = re.compile(r"@|\d\d|\d\w*[A-Za-z]|_\w*[A-Z]")
"""Field names have at most a digit at their end, as `last4` has, and no capital after an underscore."""
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z-]+$")
"""The pieces of a time would only fill the index."""
_WORD_CHARACTERS = string.ascii_letters + string.digits + "_@.+-/="
_FORMAT_OR_VERB = re.compile(r"(\.json|\.xml|:[A-Za-z]+)$")
"""What may follow an id in a path, as in `5001.json` and `5001:cancel`."""
_VERSION = re.compile(r"v\d")
_PARTS_OF_A_NAME = re.compile(r"[\w@.+-]+"), re.compile(r"[\w@.+]+"), re.compile(r"[^\W_]+")
"""In `refund/order-cus_1` these find `order-cus_1`, `cus_1` and `cus`."""


def split_words(text: str) -> list[str]:
    """Split a text at its spaces, and put each word in the form in which words are compared."""
    if not text.isascii():  # Text that was pasted from a chat may have invisible marks.
        text = unicodedata.normalize(
            "NFC", "".join(each for each in text if unicodedata.category(each) != "Cf")
        )
    return [word.strip(_PUNCTUATION) or word for word in text.casefold().split()]


def of_name(op: Operation) -> set[str]:
    """Return the words of the workflow's name, both whole and in parts."""
    name = op.workflow or ""
    return {*split_words(" ".join([name, *chain(*(part.findall(name) for part in _PARTS_OF_A_NAME))]))}


def payloads_needed(op: Operation) -> list[str]:
    """Return the ids of the payloads that reading the operation's words usually takes."""
    return [
        name for name in (op.request_payload, op.response_payload, op.before_payload, op.definition) if name
    ]


def shown_words(policy: ActivePolicy, snapshot: Snapshot, op: Operation) -> set[str]:
    """Return the words that find the operation under this policy."""
    return _words(snapshot, policy, op, views.hidden_fields(snapshot, policy, op))


def indexed_words(policy: ActivePolicy, snapshot: Snapshot, op: Operation) -> set[str]:
    """Return the words for the index. Of `redact`, only what the route had at the time of the call counts.

    Whatever else is hidden today may be shown again by another policy, and must then be found.
    """
    pinned = (redaction.pinned_fields(snapshot, each) for each in views.with_original(snapshot, op))
    return _words(snapshot, policy, op, {*chain(*pinned)})


def _words(snapshot: Snapshot, policy: ActivePolicy, op: Operation, fields: set[str]) -> set[str]:
    if op.request_bytes > LONGEST_BODY_BYTES:
        # The response may repeat the request's secrets, and finding those would hold up other callers.
        path_texts = () if op.is_undo_or_confirm else _path_texts(op.shown_path)
        return {*of_name(op), *_first_words(path_texts), *_first_words(_key_texts(op.own_key or ""))}
    request, hider = request_if_kept(snapshot, op), views.value_hider(snapshot, policy, op, fields)
    response_texts = _texts(_redacted(_response(snapshot, policy, op, fields), fields), hider)
    if request and (op.needs_callers_credentials or op.is_undo_or_confirm):
        response_texts = (_without_echoes(text, request) for text in response_texts)
    # A caller's own call is shown with only its fields hidden. An undo or a confirm may carry the original's
    # hidden values under other names, or in its path.
    own_hider = hider if op.is_undo_or_confirm else redaction.ValueHider([])
    arguments = _redacted(views.shown_arguments(snapshot, op, policy.limits), fields)
    key = op.own_key or (request and header(request.headers, KEY_HEADER)) or ""
    return {
        *of_name(op),
        *_first_words(_path_texts(own_hider.hide_in(op.shown_path))),
        *_first_words(_key_texts(hider.hide_in(key))),
        *_first_words(_texts(arguments, own_hider)),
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


def _key_texts(key: str) -> list[str]:
    return hide_in_text(unquoted(key)).split()


def _path_texts(path: str) -> Iterator[str]:
    for segment in map(unquote, hide_in_text(path).split("/")):
        if not _VERSION.fullmatch(segment):
            yield segment
            yield _FORMAT_OR_VERB.sub("", segment)


def _texts(tree: object, hider: redaction.ValueHider) -> Iterator[str]:
    """Yield the texts and numbers of a redacted tree, the least deeply nested first.

    The keys of a map are among them, if they look like ids and not like the names of fields.
    """
    waiting, chars_left = deque([tree]), SEARCHED_CHARS
    while waiting and chars_left > 0:
        value = waiting.popleft()
        if isinstance(value, dict):
            waiting.extend(value.values())
            waiting.extend(key for key in value if _ID_AS_A_KEY.search(key))
        elif isinstance(value, list):
            waiting.extend(value)
        elif value is not None and not isinstance(value, bool):
            text = hider.hide_in(value if isinstance(value, str) else orjson.dumps(value).decode())
            if len(text) > SEARCHED_TEXT_CHARS:  # The cut must not make a word out of the start of one.
                text = text[:SEARCHED_TEXT_CHARS].rstrip(_WORD_CHARACTERS)
            chars_left -= len(text)
            yield text


def _redacted(tree: object, fields: set[str]) -> object:
    return redaction.hide_fields(_with_json_texts_read(tree), fields, [])


def _with_json_texts_read(tree: object) -> object:
    """Make each text that holds JSON a part of the tree."""
    if isinstance(tree, dict):
        return {
            name: child if secret_named(name) else _with_json_texts_read(child)
            for name, child in tree.items()
        }
    if isinstance(tree, list):
        return [_with_json_texts_read(child) for child in tree]
    return redaction.json_in(tree) or tree if isinstance(tree, str) else tree


def _first_words(texts: Iterable[str]) -> list[str]:
    """Return each text that is one word, and then the pieces of the texts that look like identifiers."""
    texts = list(dict.fromkeys(texts))
    whole = (text for text in texts if HIDDEN not in text and len(text.split(maxsplit=1)) == 1)
    pieces = (piece for text in texts if not _TIME.match(text) for piece in _identifiers_in(text))
    found: dict[str, None] = {}
    for word in chain(whole, pieces):
        if len(word) <= LONGEST_WORD_CHARS:
            found.update(dict.fromkeys(split_words(word)))
        if len(found) >= MOST_WORDS:
            break
    return list(found)


def _identifiers_in(text: str) -> Iterator[str]:
    return filter(_SIGN_OF_AN_IDENTIFIER.search, _PIECE_OF_TEXT.findall(text))
