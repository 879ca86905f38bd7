"""The rules for background work: freeing abandoned claims, handling a restore, and applying retention.

The workers in `engine/workers/` find the rows that need attention, and submit these commands for them.
"""
