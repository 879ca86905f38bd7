"""What several commands use: their common settings, output, and access to a ledger or a running proxy."""
