"""The rules of Cassino, with a file for each chapter of docs/rules.md, whose clauses they cite.

Read them in this order: dealing, table, trailing, capturing, building, duty, scoring,
must_capture, winning.

The three chapters of play are laid out alike: what a hand may do, the check of one move with the
words of its refusals, and the move's effect. The first two state legality twice on purpose: one
has to be lazy, and the other has to say why not.
"""
