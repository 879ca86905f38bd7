"""A call's arguments: reading its query and body, comparing them by meaning, and setting one field.

`reading` decides which format a query or body has, and hands it to `json_text`, `forms` or `multipart`. All
three build the kind of tree that `values` describes, within the limits of `bounds`. `arguments` answers
questions about those trees, and `canonical` turns them into the digests that go into keys. `likeness` makes
looser ones, which twins share. `editing` changes one field of a body that is about to be sent.
"""

from onceward.rules.arguments.arguments import Arguments, read_arguments
from onceward.rules.arguments.editing import with_field
from onceward.rules.arguments.json_text import read_json

__all__ = ["Arguments", "read_arguments", "read_json", "with_field"]
