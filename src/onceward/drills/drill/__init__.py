"""The machinery of `onceward drill`."""
