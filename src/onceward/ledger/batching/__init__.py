"""Group commit: queueing commands, deciding them in batches, and committing each batch at once."""
