"""Checks of a loaded policy that need more than one key to decide.

`contradictions` finds the errors that stop a policy from loading, with the help of `gates` and `renaming`.
`warnings` finds what is legal but risky, for `onceward policy check`. No message quotes a value, since a
value may be a secret.
"""
