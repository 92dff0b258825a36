"""A browser table for Cassino, built on the library's public API. `make web` starts it."""
