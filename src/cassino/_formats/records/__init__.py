"""Games as text that people read and type. docs/records.md is the specification."""
