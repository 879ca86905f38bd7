"""Compiles the JSON Schema of a route's `expect`, and checks response bodies against it.

The schema must stand alone: nothing that it refers to is ever fetched. `jsonschema` is imported inside the
functions, so that a policy with no schema does not pay for it at start-up.
"""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referencing import Specification

_MAX_INTEGER_DIGITS = 400


class InlineSchema:
    """A compiled `expect.schema`."""

    def __init__(self, written: object) -> None:
        """Raises `ValueError` for a schema that is not valid, or that refers to anything outside itself."""
        from jsonschema import Draft202012Validator, SchemaError, validators
        from referencing import Registry
        from referencing.jsonschema import specification_with

        if not isinstance(written, dict):
            raise ValueError("write the JSON Schema itself here, as a mapping such as {type: object}")
        schema = _with_exact_numbers(written)
        draft: Any = Draft202012Validator
        if "$schema" in schema:
            draft = validators.validator_for({"$schema": str(schema["$schema"])}, default=None)  # type: ignore[arg-type]
        if draft is None:
            raise ValueError("`$schema` names no known draft; leave it out for 2020-12")
        try:
            draft.check_schema(schema)
            for target in _reference_targets(schema, specification_with(draft.META_SCHEMA["$schema"])):
                draft.check_schema(target)
            self._validator = draft(schema, registry=Registry())
            self._validator.is_valid(None)  # A `$ref` that leads back to itself overflows the stack here.
        except SchemaError as error:
            where = ".".join(map(str, error.absolute_path)) or "$ref"
            raise ValueError(f"this is not a valid JSON Schema; correct its `{where}`") from None
        except RecursionError:
            raise ValueError("a `$ref` here leads straight back to itself; remove it") from None

    def mismatch(self, value: object) -> str | None:
        """Describe the first rule that a parsed body breaks, or return None if it breaks none.

        The description quotes the schema, and never the body.
        """
        try:
            error = next(self._validator.iter_errors(_with_exact_numbers(value)), None)
        except (RecursionError, ArithmeticError):
            return "it is nested too deeply, or has a number too large, to be checked"
        if error is None:
            return None
        rule = ".".join(map(str, error.absolute_schema_path))
        detail = f" ({error.message})" if error.validator == "required" else ""
        return f"it breaks `{rule}`{detail}"


def _reference_targets(schema: dict[str, Any], specification: "Specification[Any]") -> list[Any]:
    """Return what each `$ref` leads to, including those within such targets.

    Raises `ValueError` if one fails.
    """
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    root = specification.create_resource(schema)
    pending, seen, targets = [(root, Registry().resolver_with_root(root))], set(), []
    while pending:
        resource, resolver = pending.pop()
        if not isinstance(resource.contents, dict) or id(resource.contents) in seen:
            continue
        seen.add(id(resource.contents))
        try:
            pending += [(inner, resolver.in_subresource(inner)) for inner in resource.subresources()]
            for keyword in resource.contents.keys() & {"$ref", "$dynamicRef"}:
                target = resolver.lookup(resource.contents[keyword])
                targets.append(target.contents)
                pending.append((specification.create_resource(target.contents), target.resolver))
        except (Unresolvable, ValueError, TypeError, AttributeError):
            raise ValueError(
                "a `$ref` here leads to no schema within this one, and nothing is ever fetched; "
                "put what it names under `$defs`"
            ) from None
    return targets


def _with_exact_numbers(value: Any) -> Any:
    """Replace floats with decimals, so that 19.99 is a multiple of 0.01, and make 1.0 an integer."""
    if isinstance(value, dict):
        return {name: _with_exact_numbers(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_exact_numbers(item) for item in value]
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        is_whole = number.adjusted() < _MAX_INTEGER_DIGITS and number == number.to_integral_value()
        return int(number) if is_whole else number
    return value
