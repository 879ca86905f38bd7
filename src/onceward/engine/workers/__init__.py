"""The background work that every replica does. `engine.py` runs each piece of it as a `Duty`."""
