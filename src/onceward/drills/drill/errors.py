"""The errors that stop a drill or one of its trials.

A wrong count or state is not an exception. A trial records it as one of its `problems`.
"""


class DrillError(Exception):
    """The whole drill cannot continue. The message is a sentence for the user."""


class TrialError(Exception):
    """One trial cannot continue, and so it fails with this message. The other trials go on."""
