"""Games, positions and rules as text that people type. docs/records.md is the specification."""
