"""A write's arguments: reading its query and body, comparing them by meaning, and setting one field.

`reading` decides what a query or body is and hands it to `json_text`, `forms` or `multipart`, which all
give the trees of `values`. `arguments` answers questions about those trees, and `canonical` fixes the
bytes that go into keys. `pieces` keeps a large body from stalling other callers.
"""

from onceward.rules.arguments.arguments import Arguments, read_arguments
from onceward.rules.arguments.editing import with_field
from onceward.rules.arguments.json_text import read_json

__all__ = ["Arguments", "read_arguments", "read_json", "with_field"]
