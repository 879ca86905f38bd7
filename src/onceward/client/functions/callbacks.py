"""Calls a function's probe or undo with the arguments that it asks for."""

from collections.abc import Mapping
from inspect import Parameter
from typing import Any

from onceward.client.functions.signatures import VARIABLE_KINDS, Function, Signature, signature_of

RESULT = "the result"
"""This stands for the result among the arguments that an undo is given. No parameter can have this name."""


class Callback:
    """A probe or an undo. It takes any of its function's arguments, by their names."""

    def __init__(self, callback: Function, signature: Signature, role: str) -> None:
        """`role` is `probe` or `undo`. Raises `TypeError` for a parameter that nothing would fill."""
        self.function = callback
        self._theirs = signature.parameters
        self._own = list(signature_of(callback).parameters.values())
        named = [each for each in self._own if each.kind not in VARIABLE_KINDS]
        others = [each for each in named if each.name not in self._theirs]
        unfilled = [each.name for each in others if each.default is each.empty or each.name == "result"]
        self._result_name = unfilled.pop(0) if role == "undo" and len(unfilled) == 1 else None
        if unfilled:
            result = ", and one more for the result" if role == "undo" else ""
            raise TypeError(
                f"The {role} takes `{'`, `'.join(unfilled)}`. "
                f"It may take its function's parameters ({', '.join(self._theirs) or 'none'}){result}."
            )
        takes_all = len(named) < len(self._own)
        self.takes = [name for name in self._theirs if takes_all or any(name == each.name for each in named)]
        self.takes_result = self._result_name is not None

    def call(self, arguments: Mapping[str, Any]) -> Any:
        """`arguments` has those in `takes`, and `RESULT` if the callback takes that."""
        left = {name: arguments[name] for name in self.takes}
        more_args, more_kwargs = (self._pop_kind(left, kind) for kind in VARIABLE_KINDS)
        if self._result_name:
            left[self._result_name] = arguments[RESULT]
        args, kwargs = [], dict[str, Any]()
        for each in self._own:
            if each.kind is Parameter.VAR_POSITIONAL:
                # A callback that takes only `*args` gets the arguments as its function would.
                is_last = self._own[-1] is each
                args += [*(left.values() if is_last else ()), *(more_args or ())]
            elif each.kind is Parameter.VAR_KEYWORD:
                kwargs |= left | (more_kwargs or {})
            elif each.kind is Parameter.KEYWORD_ONLY:
                kwargs[each.name] = left.pop(each.name, each.default)
            else:
                args.append(left.pop(each.name, each.default))
        return self.function(*args, **kwargs)

    def _pop_kind(self, arguments: dict[str, Any], kind: object) -> Any:
        """Take out the function's `*args` or `**kwargs`, if the callback has such a parameter too."""
        name = next((each.name for each in self._theirs.values() if each.kind is kind), None)
        return arguments.pop(name, None) if name and any(each.kind is kind for each in self._own) else None
