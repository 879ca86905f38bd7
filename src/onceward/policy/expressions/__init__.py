"""CEL expressions, and the templates that hold them.

`runtime` compiles and evaluates an expression, and `templates` finds the expressions in a text. An expression
that comes from a caller is not trusted: `reach` checks what it contains, and `restricted` limits its cost.
"""

from onceward.policy.expressions.runtime import (
    CALL_SCOPE,
    WRITE_SCOPE,
    Expression,
    ExpressionError,
    Variables,
)

__all__ = ["CALL_SCOPE", "WRITE_SCOPE", "Expression", "ExpressionError", "Variables"]
