"""Checks written values against a section's keys, and words what is wrong for the file's author."""

import re
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from onceward.policy.document import Document
from onceward.policy.problems import Finding, Place, PolicyError, suggest
from onceward.policy.schema.routes import RouteEntry, RouteSettings
from onceward.policy.schema.values import Section
from onceward.policy.substitution import Filled, Substitution

_S = TypeVar("_S", bound=Section)

_QUOTED = re.compile(r"'([\w.]+)'")
_WORDING = {
    "bool_parsing": "write `true` or `false`",
    "bool_type": "write `true` or `false`",
    "dict_type": "this should be a mapping; write `name: value` pairs, indented or between { and }",
    "frozen_set_type": "this should be a list; write it as [first, second]",
    "too_short": "this is empty; add at least one",
    "tuple_type": "this should be a list; write it as [first, second]",
}


def validate(section: type[_S], document: Document, substitution: Substitution) -> _S:
    """The document as a `section`, with `${…}` filled in. Raises PolicyError with all that is wrong."""
    findings: list[Finding] = []
    filled = substitution.apply(document.written, findings)
    try:
        valid = section.model_validate(filled)
    except ValidationError as error:
        # Where a reference could not be filled in, whatever else is wrong there follows from that.
        unfilled = [place for place, _ in findings]
        findings += [
            (_place(details), _explain(section, details))
            for details in error.errors()
            if details["type"] != "default_factory_not_called" and details["loc"] not in unfilled
        ]
        raise PolicyError(document.problem(*finding) for finding in findings) from None
    document.refuse(findings)
    return valid


def first_finding(section: type[Section], error: ValidationError) -> Finding:
    details = error.errors()[0]
    return _place(details), _explain(section, details)


def _place(details: ErrorDetails) -> Place:
    """Pydantic adds a last step to say that the name is at fault rather than its value."""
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
            written = "" if isinstance(details["input"], Filled) else str(details["input"])
            return f"unknown value; {suggest(written, re.findall(_QUOTED, details['ctx']['expected']))}"
        case other:
            return _WORDING.get(other, details["msg"])


def _explain_key(section: type[Section], key: str) -> str:
    if section is RouteSettings and key in _keys(RouteEntry):
        return f"`{key}` belongs to one route; move it under `routes`"
    for name, annotation in _keys(section).items():
        inner = _unwrap(annotation)
        if isinstance(inner, type) and issubclass(inner, Section) and key in _keys(inner):
            return f"unknown key here; did you mean to put it under `{name}`?"
    return f"unknown key; {suggest(key, _keys(section))}"


def _keys(section: type[Section]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in section.model_fields.items()}


def _section_at(top: type[Section], place: Place) -> type[Section]:
    here: Any = top
    for part in place:
        if isinstance(part, int):
            continue  # A list has been unwrapped to its items already.
        here = _unwrap(get_args(here)[1] if get_origin(here) is dict else _keys(here)[str(part)])
    section: type[Section] = here
    return section


def _unwrap(annotation: Any) -> Any:
    """`X`, from `X | None`, `tuple[X, ...]` or `Annotated[X, …]`."""
    while get_origin(annotation) not in (None, dict):
        annotation = get_args(annotation)[0]
    return annotation
