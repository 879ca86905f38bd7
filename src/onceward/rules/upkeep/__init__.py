"""The decisions behind background work: retention, restores and abandoned claims."""
