"""The rules of Cassino, with a file for each chapter of docs/rules.md, whose clauses they cite.

Read them in this order: dealing, table, trailing, capturing, building, joining, faces, duty,
scoring, must_capture, winning, stealing.

The chapters of play are laid out alike: first what a card may do, and then `play`, which
checks one move, refuses it in words, or gives the next board. So they state legality twice, on
purpose: the first half has to be lazy, and the second has to say why not.
"""
