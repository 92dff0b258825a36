"""Values as plain JSON data. docs/json.md is the specification."""
