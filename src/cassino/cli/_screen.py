"""Showing the game as text."""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Mapping
from typing import TextIO

import cassino
from cassino import CardSet, Finish, GameState, PlayerView

_POINTS = "Cards", "Spades", "Big Cassino", "Little Cassino", "Aces", "Sweeps", "Last capture"
_TOP_OF_A_PILE = 10  # cards: a line's worth, and more than nearly any run takes
_GOALS = {
    Finish.LOWEST: "lowest wins at {}",
    Finish.IN_ORDER: "first to {}, counting in order",
    Finish.AT_ONCE: "first to {}, even in mid-deal",
    Finish.EXACT: "to {}, with an exact finish",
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
    # The old Windows console prints colour codes as they are, and sets neither of these.
    old_console = sys.platform == "win32" and not os.getenv("WT_SESSION")
    dumb = os.getenv("TERM", "dumb" if old_console else "") == "dumb"
    colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and not dumb
    return f"\x1b[31m{shown}\x1b[0m" if colour and card[1] in "DH" else shown


def quote(text: str, file: TextIO | None = None) -> None:
    """Print what somebody wrote, which must not steer the terminal."""
    for line in text.splitlines():
        print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=file)


def complain(text: str) -> None:
    sys.stdout.flush()
    quote(f"cassino: {text}", sys.stderr)


def _goal(rules: cassino.Rules) -> str:
    if rules.finish is Finish.HIGHEST and rules.target == 1:
        return "most points wins"
    return _GOALS.get(rules.finish, "to {}").format(rules.target)


def _sides(rules: cassino.Rules) -> list[str]:
    return [
        f"Seats {side}+{side + 2}" if rules.partnerships else f"Seat {side}"
        for side in range(rules.side_count)
    ]


def steals(cards: CardSet) -> str:
    return f" (steals {cards})" if cards else ""


def show_piles(state: GameState | PlayerView, most: int | None = None) -> None:
    """Where they lie open."""
    for side, pile in enumerate(state.ordered_piles or ()):
        yours = isinstance(state, PlayerView) and state.side == side
        whose = "yours" if yours else _sides(state.rules)[side].lower()
        cards = " ".join(map(str, pile[:most]))
        more = f" and {len(pile) - most} more" if most and len(pile) > most else ""
        say(f"Pile:   {whose}, " + (f"from the top: {cards}{more}" if pile else "empty"))


def show_table(state: GameState | PlayerView) -> None:
    score = " / ".join(map(str, state.scores))
    rounds = f"round {state.round_number} of {state.round_count}"
    say(f"\nDeal {state.deal_number}, {rounds}. Score {score}, {_goal(state.rules)}.")
    if state.running_scores != state.scores:
        print(f"With the points secured in this deal: {' / '.join(map(str, state.running_scores))}")
    if any(state.carried):
        print("Carried over: {} for most cards, {} for most spades".format(*state.carried))
    show_piles(state, _TOP_OF_A_PILE)
    say(f"Table:  {state.loose or '-'}")
    for build in state.builds:
        groups = " | ".join(str(group).replace(" ", "+") for group in build.groups)
        say(f"Build:  {groups} = {build.value}, owned by seat {build.owner}")
    if isinstance(state, PlayerView):
        say(f"Hand:   {state.hand}")
    else:
        known = ([*map(str, hand - state.made_up)] for hand in state.hands)
        hands = (
            " ".join(cards + ["?"] * (len(hand) - len(cards))) or "-"
            for cards, hand in zip(known, state.hands, strict=True)
        )
        say(f"Hands:  {' / '.join(hands)}")


def show_last_play(state: GameState | PlayerView, comment: str = "") -> None:
    """With the scorecard if it ended the deal, and the winner if it ended the game."""
    if state.last_play:
        say(f"  {state.last_play}{steals(state.last_play.stolen)}")
        quote(textwrap.indent(comment, "    "))
    if state.deal_over:
        _show_score(state)


def _show_score(state: GameState | PlayerView) -> None:
    deal = state.deals[-1]
    if deal.leftovers:
        taker = "nobody" if deal.last_capturer is None else f"seat {deal.last_capturer}"
        say(f"  Left on the table, for {taker}: {deal.leftovers}")
    sides = _sides(state.rules)
    rows: dict[str, Iterable[object]] = {f"Deal {state.deal_number}": sides}
    titles = [*_POINTS, "Bonuses"] if state.rules.scoring.bonuses else _POINTS
    for title in (*titles, "Total"):
        rows[title] = [getattr(card, _field(title)) for card in deal.scorecards]
    rows["Game score"] = state.scores
    print()
    for title, cells in rows.items():
        print(f"{title:<14}" + "".join(f"{cell:>11}" for cell in cells))
    notes = cassino.explain_score(state)
    for title in titles:
        reasons = [note.get(_field(title)) for note in notes]
        for reason in filter(None, dict.fromkeys(reasons)):
            whose = [sides[at].lower() for at, own in enumerate(reasons) if own == reason]
            names = ", ".join(whose)
            line = f"{title}{f' of {names}' * (len(whose) < len(sides))}: {reason}"
            print(textwrap.fill(line, 79, subsequent_indent="  "))
    if state.winner is not None:
        how = f" ({_goal(state.rules)})" * (state.rules.finish in _GOALS)
        print(f"\n{sides[state.winner]} won the game{how}.")


def _field(title: str) -> str:
    return title.lower().replace(" ", "_")


def narrate(states: Iterable[GameState], comments: Mapping[tuple[int, int], str]) -> None:
    """Tell a game play by play, with the open cards before each round."""
    shown = None
    for state in states:
        comment = comments.get((state.deal_number, len(state.log)), "")
        show_last_play(state, comment)
        if not state.deal_over and shown != (state.deal_number, state.round_number):
            shown = state.deal_number, state.round_number
            show_table(state)
        if not state.last_play:
            quote(textwrap.indent(comment, "    "))
    if not state.game_over:
        print("\nThe game is not finished.")
