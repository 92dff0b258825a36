"""A quick model of the table, for thinking ahead.

A bot looks at thousands of tables for one move, and needs only the obvious plays on each: the
best capture of a card, and its biggest build of each value. The model finds those greedily, at a
cost that grows only gently with the table. It misses legal moves, but imagines no illegal one.

It is used only under the rules that `known` lists. A new rule needs nothing here: the bots then
think on the real engine, in `_general`.
"""
