"""Which cards split into groups: checking, listing and counting. It knows no rule of play."""
