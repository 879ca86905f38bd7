"""Reads what `once` needs from a function: its name, its arguments by name, and their annotated types."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, reduce
from inspect import Parameter
from pathlib import Path
from types import NoneType, SimpleNamespace
from typing import Any, get_type_hints

from onceward.client.functions.values import CLASS_MEMBER, Restorer, Unstorable, as_json, as_text

INSTANCE = "self"

Function = Callable[..., Any]
_NOT_STORED = "__not_stored__"
_restorer_for_class = lru_cache(maxsize=256)(Restorer)
VARIABLE_KINDS = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def default_name(function: Function) -> str:
    """Return the function's module and qualified name, or for a script its path and qualified name."""
    if not hasattr(function, "__qualname__"):
        raise TypeError(f"A {type(function).__name__} has no name of its own, so give `once` a `name`.")
    module_name = function.__module__
    if module_name in ("__main__", "__mp_main__"):  # multiprocessing loads a script again under the second.
        script = sys.modules[module_name]
        if script.__spec__ and script.__spec__.name != "__main__":
            module_name = script.__spec__.name
        elif path := getattr(script, "__file__", None):
            return f"{Path(path).resolve().as_posix()}:{function.__qualname__}"
    return f"{module_name}.{function.__qualname__}"


def signature_of(function: Function) -> inspect.Signature:
    """From Python 3.14 an annotation may name a class that is not defined yet, such as a method's own."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


class Signature:
    """One guarded function's parameters and result."""

    def __init__(self, function: Function, name: str, intent: Sequence[str] | None) -> None:
        """Raises `ValueError` if `intent` names something that is no parameter."""
        self._function, self._name, self._has_intent = function, name, intent is not None
        self._signature = signature_of(function)
        self.parameters = self._signature.parameters
        self._bound_to = {INSTANCE: function.__self__} if inspect.ismethod(function) else {}
        self._restorers: dict[str, Restorer] = {}
        self._instance_classes: dict[str, type] = {}
        for field in intent or ():
            if field.partition(".")[0] not in (*self.parameters, *self._bound_to) or "," in field:
                known = ", ".join(self.parameters) or "none"
                raise ValueError(
                    f"`intent` names `{field}`, which is no parameter of {name}. It has: {known}."
                )

    def bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """Return every argument by its parameter's name. Raises `TypeError` as the call itself would."""
        try:
            bound = self._signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self._name}() was not run: {error}") from None
        bound.apply_defaults()
        return bound.arguments

    def store_arguments(self, arguments: Mapping[str, Any], to_restore: Sequence[str]) -> bytes:
        """Return the arguments as JSON. Raises `TypeError` if that, or restoring those named, would fail."""
        stored: dict[str, object] = {}
        try:
            for name, value in (*self._bound_to.items(), *arguments.items()):
                if name == INSTANCE:
                    stored[name] = self._store_instance(value, is_needed=name in to_restore)
                elif (tree := self._store_argument(name, value)) is not Parameter.empty:
                    stored[name] = tree
            for name in to_restore:
                if name in stored:
                    self._restorer(name, stored[name]).check(arguments[name], stored[name], name)
        except Unstorable as error:
            raise TypeError(
                f"{self._name} was not run, because an argument cannot be stored: {error}."
            ) from None
        return as_text(stored)

    def restore_arguments(self, stored: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
        """Return the named arguments of a recorded call. Raises `Unstorable`."""
        return {name: self._restore_argument(name, stored) for name in names}

    def store_result(self, result: object) -> bytes:
        """Return the result as JSON. Raises `Unstorable` unless a replay would return the same value."""
        tree = as_json(result, "result")
        self._restorer("return").check(result, tree, "result")
        return as_text(tree)

    def restore_result(self, tree: object) -> Any:
        """Raises `Unstorable`."""
        return self._restorer("return").restore(tree, "result")

    def replayed_result(self, text: bytes) -> Any:
        """Raises `Unstorable`, as when the annotation has changed since the result was stored."""
        try:
            return self.restore_result(json.loads(text))
        except ValueError:  # An operator may have given any text.
            raise Unstorable("`result` is not JSON") from None

    @cached_property
    def returns_nothing(self) -> bool:
        return self._annotation("return") is NoneType

    def _store_argument(self, name: str, value: object) -> object:
        try:
            return as_json(value, name, names_classes=True)
        except Unstorable:
            if value is not self.parameters[name].default:
                raise
            return Parameter.empty  # A default, such as a marker for "not given", is the same in every call.

    def _store_instance(self, instance: object, *, is_needed: bool) -> object:
        kind = type(instance)
        self._instance_classes[kind.__qualname__] = kind
        try:
            return as_json(instance, INSTANCE, names_classes=True)
        except Unstorable as error:
            if is_needed:
                raise Unstorable(
                    f"{error}, and its undo takes `self`; guard the bound method instead"
                ) from None
            if not self._has_intent:
                raise Unstorable(
                    f"{error}; give `once` an `intent`, which then identifies the call"
                ) from None
            return {CLASS_MEMBER: kind.__qualname__, _NOT_STORED: True}

    def _restore_argument(self, name: str, stored: Mapping[str, Any]) -> Any:
        if name in stored:
            return self._restorer(name, stored[name]).restore(stored[name], name)
        if self.parameters[name].default is Parameter.empty:
            raise Unstorable(f"the recorded call has no argument `{name}`")
        return self.parameters[name].default

    def _restorer(self, name: str, tree: object = None) -> Restorer:
        if name == INSTANCE and isinstance(tree, dict):
            if _NOT_STORED in tree:
                raise Unstorable("`self` could not be stored, so only a retry of the call has it")
            return _restorer_for_class(self._class_named(tree.get(CLASS_MEMBER, "")))
        if name not in self._restorers:
            self._restorers[name] = Restorer(self._annotation(name))
        return self._restorers[name]

    def _annotation(self, name: str) -> Any:
        """Return the annotated type, or `Any` if there is none or it names something that is not imported."""
        parameter = self.parameters.get(name)
        written = parameter.annotation if parameter else self._signature.return_annotation
        kind: Any = Any
        if written is not Parameter.empty:
            with suppress(NameError, AttributeError, TypeError, SyntaxError):
                holder = SimpleNamespace(__annotations__={name: written})
                kind = get_type_hints(holder, self._globals, include_extras=True)[name]
        if parameter and parameter.kind in VARIABLE_KINDS:
            return tuple[kind, ...] if parameter.kind is Parameter.VAR_POSITIONAL else dict[str, kind]
        return kind

    @property
    def _globals(self) -> dict[str, Any]:
        return getattr(inspect.unwrap(self._function), "__globals__", {})

    def _class_named(self, name: str) -> type:
        """Find the method's class, or a subclass. Nothing is imported on the word of the ledger."""
        classes = dict(self._instance_classes)
        with suppress(AttributeError):
            path = self._function.__qualname__.split(".")[:-1]
            owner: Any = reduce(getattr, path, SimpleNamespace(**self._globals))
            classes = {each.__qualname__: each for each in _with_subclasses(owner)} | classes
        if name not in classes:
            raise Unstorable(f"this program has no class {name} with this method")
        return classes[name]


def _with_subclasses(kind: Any) -> Iterator[type]:
    yield kind
    for each in kind.__subclasses__():
        yield from _with_subclasses(each)
