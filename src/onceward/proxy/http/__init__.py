"""The door for plain HTTP calls."""
