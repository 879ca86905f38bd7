"""Validates written values against a model, and rewords pydantic's errors for the file's author.

Each message says what to write instead, and none quotes a value.
"""

import re
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from onceward.policy.document import YamlDocument
from onceward.policy.problems import Finding, Place, PolicyError, suggest
from onceward.policy.schema.routes import RouteEntry, RouteSettings
from onceward.policy.schema.values import Section
from onceward.policy.substitution import FilledText, Substitution

_S = TypeVar("_S", bound=Section)

_QUOTED = re.compile(r"'([\w.]+)'")
_MESSAGE_BY_ERROR_TYPE = {
    "bool_parsing": "write `true` or `false`",
    "bool_type": "write `true` or `false`",
    "dict_type": "this should be a mapping; write `name: value` pairs, indented or between { and }",
    "frozen_set_type": "this should be a list; write it as [first, second]",
    "too_short": "this is empty; add at least one",
    "tuple_type": "this should be a list; write it as [first, second]",
}


def validate(section: type[_S], document: YamlDocument, substitution: Substitution) -> _S:
    """Fill in the document's `${…}`, and return it as a `section`.

    Raises `PolicyError` with every mistake.
    """
    findings: list[Finding] = []
    filled = substitution.apply(document.written, findings)
    try:
        valid = section.model_validate(filled)
    except ValidationError as error:
        # A value whose reference could not be filled in is reported once, and not again as invalid.
        unfilled = [place for place, _ in findings]
        findings += [
            (_place_of(details), _explain(section, details))
            for details in error.errors()
            if details["type"] != "default_factory_not_called" and details["loc"] not in unfilled
        ]
        raise PolicyError(document.problem(*finding) for finding in findings) from None
    document.refuse(findings)
    return valid


def first_finding(section: type[Section], error: ValidationError) -> Finding:
    """Return the place of pydantic's first error, and a message for it."""
    details = error.errors()[0]
    return _place_of(details), _explain(section, details)


def _place_of(details: ErrorDetails) -> Place:
    """Return an error's place, less the `[key]` that pydantic appends when a name is at fault."""
    place = details["loc"]
    return place[:-1] if place[-1:] == ("[key]",) else place


def _explain(top: type[Section], details: ErrorDetails) -> str:
    place = details["loc"]
    match details["type"]:
        case "value_error":
            return str(details["ctx"]["error"])
        case "missing":
            return f"this is required; add `{place[-1]}:`"
        case "extra_forbidden":
            return _explain_key(_section_at(top, place[:-1]), str(place[-1]))
        case "model_type":
            return f"this should be a mapping, with keys from: {', '.join(_keys(_section_at(top, place)))}"
        case "literal_error":
            written = "" if isinstance(details["input"], FilledText) else str(details["input"])
            return f"unknown value; {suggest(written, re.findall(_QUOTED, details['ctx']['expected']))}"
        case other:
            return _MESSAGE_BY_ERROR_TYPE.get(other, details["msg"])


def _explain_key(section: type[Section], key: str) -> str:
    """Word the error for an unknown key, with a guess at where it belongs or what was meant."""
    if section is RouteSettings and key in _keys(RouteEntry):
        return f"`{key}` belongs to one route; move it under `routes`"
    for name, annotation in _keys(section).items():
        inner = _unwrap(annotation)
        if isinstance(inner, type) and issubclass(inner, Section) and key in _keys(inner):
            return f"unknown key here; did you mean to put it under `{name}`?"
    return f"unknown key; {suggest(key, _keys(section))}"


def _keys(section: type[Section]) -> dict[str, Any]:
    """Return the type of each of a section's keys, by the name that the file uses."""
    return {field.alias or name: field.annotation for name, field in section.model_fields.items()}


def _section_at(top: type[Section], place: Place) -> type[Section]:
    """Return the model that describes the mapping at `place`."""
    here: Any = top
    for part in place:
        if isinstance(part, int):
            continue  # A list has been unwrapped to its items already.
        here = _unwrap(get_args(here)[1] if get_origin(here) is dict else _keys(here)[str(part)])
    section: type[Section] = here
    return section


def _unwrap(annotation: Any) -> Any:
    """Return `X`, given `X | None`, `tuple[X, ...]` or `Annotated[X, …]`."""
    while get_origin(annotation) not in (None, dict):
        annotation = get_args(annotation)[0]
    return annotation
