"""Workflows that end: commit, abort, delegation and plans."""
