"""The two ways in which a drill goes wrong, other than by what it counts."""


class DrillError(Exception):
    """The drill as a whole cannot go on. Says why in a sentence."""


class TrialError(Exception):
    """One trial cannot go on, and so has failed. The others do."""
