"""Decides which calls are the same: keys, credentials, and finding the operation that a retry repeats."""
