"""The life of an operation: admitting it, sending it, settling it and recovering it."""
