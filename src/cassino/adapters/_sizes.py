"""Numbers that hold for a deal under any rules."""

HAND_SIZE = 4
TABLE_SIZE = 4
PLAYS = 48
MOST_SWEEPS = PLAYS // 2  # the play after a sweep has nothing to capture
