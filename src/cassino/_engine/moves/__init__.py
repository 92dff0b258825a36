"""Finding, checking and reading the moves of one position."""
