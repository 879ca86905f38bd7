"""The policy file: what it may say, how it is loaded and checked, and how it routes a call.

Start with `schema`, which defines the keys, and `loading`, which turns a file into a `Policy`. `checks` finds
contradictions and risks in a loaded policy, `expressions` runs its CEL, and `router` finds the route of a
call. `presets` holds policies for well-known providers, `importing` drafts one from an API's description, and
`plans` reads the plans that callers submit.
"""
