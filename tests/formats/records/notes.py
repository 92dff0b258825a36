"""A short game as somebody might type it, for tests to change."""

from cassino import read_record

PLAIN = """\
Cassino record 5
Rules: classic
Deal 1
Table: 4C 9D KS 2H
5H + 4C = 9
KD x KS
Hands: ? / ?
End
"""
GAME = read_record(PLAIN)
NAMED = PLAIN.replace("Rules", "Date: 3 May\nPlayers: North / South\nRules")


def same(text):
    state = read_record(text)
    return (state, state.log) == (GAME, GAME.log)


def of_version(version, text=PLAIN):
    return text.replace("record 5", f"record {version}")
