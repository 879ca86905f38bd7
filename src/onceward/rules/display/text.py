"""Makes an agent's text fit for a terminal or a chat message."""


def one_line(text: str) -> str:
    """Return the text with line breaks, control sequences and other unprintable characters escaped."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
