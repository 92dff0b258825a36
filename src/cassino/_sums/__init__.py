"""Which cards split into groups: splitting, listing and counting. It knows no rule of play."""
