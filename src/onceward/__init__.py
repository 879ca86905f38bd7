"""Onceward keeps a retry from doing a thing twice. The Python API is `embedded` and `onceward.client`."""

from typing import TYPE_CHECKING

__all__ = ["embedded"]

if TYPE_CHECKING:
    from onceward.embedding.client import embedded
else:

    def __getattr__(name: str) -> object:
        """`embedded` loads the whole engine, which a program that imports only the client must be spared."""
        if name != "embedded":
            raise AttributeError(f"module 'onceward' has no attribute {name!r}")
        from onceward.embedding.client import embedded

        return embedded
