"""Finds, drops or converts the value that a dotted field, such as `order.items.0.price`, names in a tree.

A dot either steps into an object or is part of a member's name, and both are tried. At an array, a number
picks one element and any other step applies to every element. The given tree is never changed.
"""

from collections.abc import Callable, Iterator

from onceward.rules.arguments.values import Value


def find_field(tree: Value, field: str) -> Value:
    """Return the field's value, or None if it is missing, or is missing from any element of an array."""
    if not field:
        return tree
    if isinstance(tree, dict):
        found = (find_field(tree[name], rest) for name, rest in _matching_members(tree, field))
        return next((value for value in found if value is not None), None)
    if isinstance(tree, list):
        values = [find_field(tree[index], rest) for index, rest in _matching_elements(tree, field)]
        if not values or None in values:
            return None
        return values[0] if _is_index(field.partition(".")[0]) else values
    return None


def drop_field(tree: Value, field: str) -> Value:
    """Return the tree without the field, and without any enclosing object that is then empty."""
    if isinstance(tree, dict):
        for name, rest in list(_matching_members(tree, field)):
            tree = tree | {name: drop_field(tree[name], rest) if rest else {}}
            if tree[name] == {}:
                del tree[name]
    elif isinstance(tree, list):
        tree = type(tree)(tree)
        for index, rest in _matching_elements(tree, field):
            # A dropped element leaves a null, so that the others keep their places.
            tree[index] = drop_field(tree[index], rest) if rest else None
    return tree


def convert_field(tree: Value, field: str, convert: Callable[[str], Value]) -> Value:
    """Return the tree with `convert` applied to the field's text, or to each text in it if it is an array."""
    if isinstance(tree, dict):
        return tree | {
            name: convert_field(tree[name], rest, convert) for name, rest in _matching_members(tree, field)
        }
    if isinstance(tree, list):
        tree = type(tree)(tree)
        for index, rest in _matching_elements(tree, field):
            tree[index] = convert_field(tree[index], rest, convert)
    elif isinstance(tree, str) and not field:
        return convert(tree)
    return tree


def _matching_members(tree: dict[str, Value], field: str) -> Iterator[tuple[str, str]]:
    """Yield the name of each member that `field` starts with, and the rest of `field` after that name."""
    steps = field.split(".") if field else []
    for length in range(1, len(steps) + 1):
        if (name := ".".join(steps[:length])) in tree:
            yield name, ".".join(steps[length:])


def _matching_elements(tree: list[Value], field: str) -> list[tuple[int, str]]:
    """Return the index of each element that `field` applies to, and the field to look for in that element."""
    step, _, rest = field.partition(".")
    if _is_index(step):
        return [(int(step), rest)] if int(step) < len(tree) else []
    return [(index, field) for index in range(len(tree))]


def _is_index(step: str) -> bool:
    return step.isascii() and step.isdigit()
