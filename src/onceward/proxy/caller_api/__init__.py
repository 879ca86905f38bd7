"""The caller API, under /_onceward/v1."""
