"""A quick model of the table, for thinking ahead.

A bot looks at thousands of tables for one move, and needs only the obvious plays on each: the
best capture of a card, and its biggest build of each value. The model finds those greedily, at a
cost that grows only gently with the table. It misses legal moves, but imagines no illegal one.

A house rule of play belongs in `plays`, and one of scoring or winning in `stakes`.
"""
