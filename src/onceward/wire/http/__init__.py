"""Serving HTTP, for the caller port and the operator port."""
