"""A rough, quick model of the table, for thinking ahead."""
