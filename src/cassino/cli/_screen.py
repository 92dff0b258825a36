"""Showing the game as text."""

import os
import re
import sys
from collections.abc import Iterable

import cassino
from cassino import GameState, PlayerView

_CATEGORIES = {
    "Cards": "cards",
    "Spades": "spades",
    "Big Cassino": "big_cassino",
    "Little Cassino": "little_cassino",
    "Aces": "aces",
    "Sweeps": "sweeps",
    "Last capture": "last_capture",
    "Total": "total",
}


def say(text: str) -> None:
    """Print, with the cards as handsome as the output allows."""
    print(re.sub(r"\b[2-9ATJQK][CDHS]\b", lambda found: _paint(found[0]), text), flush=True)


def _paint(card: str) -> str:
    shown = cassino.Card.parse(card).symbol
    try:
        shown.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        shown = card
    colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    return f"\x1b[31m{shown}\x1b[0m" if colour and card[1] in "DH" else shown


def show_table(state: GameState | PlayerView) -> None:
    score = " / ".join(map(str, state.scores))
    rounds = f"round {state.round_number} of {state.round_count}"
    say(f"\nDeal {state.deal_number}, {rounds}. Score {score}, to {state.rules.target}.")
    say(f"Table:  {state.loose or '-'}")
    for build in state.builds:
        groups = " | ".join(str(group).replace(" ", "+") for group in build.groups)
        say(f"Build:  {groups} = {build.value}, owned by seat {build.owner}")
    if isinstance(state, PlayerView):
        say(f"Hand:   {state.hand}")
    else:
        say(f"Hands:  {' / '.join(str(hand or '-') for hand in state.hands)}")


def show_last_play(state: GameState) -> None:
    """With the scorecard if it ended the deal, and the winner if it ended the game."""
    say(f"  {state.log[-1]}")
    if not state.deal_over:
        return
    deal = state.deals[-1]
    if deal.leftovers:
        taker = "nobody" if deal.last_capturer is None else f"seat {deal.last_capturer}"
        say(f"  Left on the table, for {taker}: {deal.leftovers}")
    sides = [
        f"Seats {side}+{side + 2}" if state.rules.partnerships else f"Seat {side}"
        for side in range(state.rules.side_count)
    ]
    rows: dict[str, Iterable[object]] = {f"Deal {state.deal_number}": sides}
    for title, field in _CATEGORIES.items():
        rows[title] = [getattr(scorecard, field) for scorecard in deal.scorecards]
    rows["Game score"] = state.scores
    print()
    for title, cells in rows.items():
        print(f"{title:<14}" + "".join(f"{cell:>11}" for cell in cells))
    if state.winner is not None:
        print(f"\n{sides[state.winner]} won the game.")


def narrate(states: Iterable[GameState]) -> None:
    """Tell a game play by play, with the open cards before each round."""
    shown = None
    for state in states:
        if state.log:
            show_last_play(state)
        if not state.deal_over and shown != (state.deal_number, state.round_number):
            shown = state.deal_number, state.round_number
            show_table(state)
    if not state.game_over:
        print("\nThe game is not finished.")
