"""Applies the policy's expressions to calls and responses.

`policy.expressions` compiles and runs an expression. Here, `variables` supplies the values that it can read,
and `expectations` checks a response against its route's `expect`.
"""
