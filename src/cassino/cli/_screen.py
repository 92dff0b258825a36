"""Showing a game as text."""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Mapping
from typing import TextIO

import cassino
from cassino import Card, Finish, GameState, Play, PlayerView, Rules, Scorecard

_SHOWN_OF_A_PILE = 10  # cards: a line's worth, and more than nearly any steal takes
_GOALS = {
    Finish.LOWEST: "lowest wins at {}",
    Finish.IN_ORDER: "first to {}, counting in order",
    Finish.AT_ONCE: "first to {}, even in mid-deal",
    Finish.EXACT: "to {}, with an exact finish",
}
_CARD = re.compile(r"\b[2-9ATJQK][CDHS]\b")


def say(text: str) -> None:
    """Print the library's or our own text, with its cards as handsome as the output allows."""
    print(_paint(text), flush=True)


def quote(text: str, file: TextIO | None = None) -> None:
    """Print text that came from a file, with its control characters escaped."""
    for line in text.splitlines():
        print(_escape(line), file=file)


def complain(text: str) -> None:
    """Print an error, after all that has been printed so far."""
    sys.stdout.flush()
    quote(f"cassino: {text}", sys.stderr)


def show_status(text: str) -> None:
    """On a terminal, show a line in place of the last such line. An empty one wipes it."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)


def _escape(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _paint(text: str) -> str:
    """The text with suit symbols if the output can encode them, and red suits on a terminal."""
    encoding = sys.stdout.encoding or "utf-8"
    symbols = "♣♦♥♠".encode(encoding, "ignore").decode(encoding)
    # The old Windows console prints colour codes as they are, and sets neither of these.
    old_console = sys.platform == "win32" and not os.getenv("WT_SESSION")
    dumb = os.getenv("TERM", "dumb" if old_console else "") == "dumb"
    has_colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and not dumb

    def painted(card: Card) -> str:
        shown = card.symbol if card.symbol[-1] in symbols else str(card)
        return f"\x1b[31m{shown}\x1b[0m" if has_colour and str(card)[1] in "DH" else shown

    return _CARD.sub(lambda found: painted(Card.parse(found[0])), text)


class Screen:
    """Shows one game, and calls its seats by the names in the Players tag if there is one."""

    def __init__(self, rules: Rules, tags: Mapping[str, str]) -> None:
        self._rules = rules
        self._names = [_escape(name) for name in tags.get("Players", "").split(" / ")]
        if len(self._names) != rules.players:
            self._names = [""] * rules.players

    def seat(self, seat: int, word: str = "seat") -> str:
        """A seat's name, or else its number after the word."""
        return self._names[seat] or f"{word} {seat}"

    def seat_and_name(self, seat: int) -> str:
        """A seat's number, with its name if it has one."""
        return f"seat {seat}" + (f" ({name})" if (name := self._names[seat]) else "")

    def _side(self, side: int, word: str = "seat") -> str:
        if not self._rules.partnerships:
            return self.seat(side, word)
        if any(self._names):
            return f"{self.seat(side, word)}+{self.seat(side + 2, word)}"
        return f"{word}s {side}+{side + 2}"

    def _goal(self) -> str:
        rules = self._rules
        if rules.finish is Finish.HIGHEST and rules.target == 1:
            return "most points wins"
        return _GOALS.get(rules.finish, "to {}").format(rules.target)

    def narrate(self, states: Iterable[GameState], comments: Mapping[tuple[int, int], str]) -> None:
        """Tell a game play by play, with the open cards before each round."""
        shown = None
        for state in states:
            comment = comments.get((state.deal_number, len(state.log)), "")
            self.show_last_play(state, comment)
            if not state.deal_over and shown != (state.deal_number, state.round_number):
                shown = state.deal_number, state.round_number
                self.show_table(state)
            if not state.last_play:
                quote(textwrap.indent(comment, "    "))
        if not state.game_over:
            print("\nThe game is not finished.")

    def show_table(self, state: GameState | PlayerView) -> None:
        """Show the score, the table, and a view's hand or all of a state's known hands."""
        score = " / ".join(map(str, state.scores))
        rounds = f"round {state.round_number} of {state.round_count}"
        print(f"\nDeal {state.deal_number}, {rounds}. Score {score}, {self._goal()}.")
        if (secured := state.running_scores) != state.scores:
            print(f"With the points secured in this deal: {' / '.join(map(str, secured))}")
        if any(state.carried):
            print("Carried over: {} for most cards, {} for most spades".format(*state.carried))
        self.show_piles(state, _SHOWN_OF_A_PILE)
        say(f"Table:  {state.loose or '-'}")
        for build in state.builds:
            groups = _paint(" | ".join(str(group).replace(" ", "+") for group in build.groups))
            print(f"Build:  {groups} = {build.value}, owned by {self.seat(build.owner)}")
        if isinstance(state, PlayerView):
            say(f"Hand:   {state.hand}")
        else:
            made_up = state.made_up
            hands = (
                [*map(str, hand - made_up), *"?" * len(hand & made_up)] for hand in state.hands
            )
            say(f"Hands:  {' / '.join(' '.join(hand) or '-' for hand in hands)}")

    def show_piles(self, state: GameState | PlayerView, limit: int | None = None) -> None:
        """With stealing, show each pile from its top, up to a number of cards."""
        for side, pile in enumerate(state.ordered_piles or ()):
            yours = isinstance(state, PlayerView) and state.side == side
            cards = _paint(" ".join(map(str, pile[:limit])))
            more = f" and {len(pile) - limit} more" if limit and len(pile) > limit else ""
            contents = f"from the top: {cards}{more}" if pile else "empty"
            print(f"Pile:   {'yours' if yours else self._side(side)}, {contents}")

    def show_play(self, play: Play) -> None:
        # The names go in after the cards are painted, since a name may look like a card.
        seats = range(self._rules.players)
        sentence = _paint(play.describe([f"{{{seat}}}" for seat in seats]))
        print(" ", sentence.format(*(self.seat(seat, "Seat") for seat in seats)), flush=True)

    def show_last_play(self, state: GameState, comment: str = "") -> None:
        """Show the last play, the scorecards if it ended the deal, and any winner."""
        if play := state.last_play:
            self.show_play(play)
            quote(textwrap.indent(comment, "    "))
        if state.deal_over:
            self._show_scorecards(state)
        if state.winner is not None:
            how = f" ({self._goal()})" * (state.rules.finish in _GOALS)
            print(f"\n{self._side(state.winner, 'Seat')} won the game{how}.")

    def _show_scorecards(self, state: GameState) -> None:
        deal, sides = state.deals[-1], range(state.rules.side_count)
        if deal.leftovers:
            taker = "nobody" if deal.last_capturer is None else self.seat(deal.last_capturer)
            print(f"  Left on the table, for {taker}: {_paint(str(deal.leftovers))}")
        labels = Scorecard.labels()
        if not state.rules.scoring.bonuses:
            del labels["bonuses"]
        heads = [self._side(side, "Seat") for side in sides]
        rows: dict[str, Iterable[object]] = {f"Deal {state.deal_number}": heads}
        for field, label in labels.items():
            rows[label] = [getattr(card, field) for card in deal.scorecards]
        rows["Game score"] = state.scores
        first, width = max(map(len, rows)), max(9, *map(len, heads)) + 2
        print()
        for label, cells in rows.items():
            print(f"{label:<{first}}" + "".join(f"{cell:>{width}}" for cell in cells))

        notes = cassino.explain_score(state)
        for field, label in labels.items():
            for note in filter(None, dict.fromkeys(own.get(field) for own in notes)):
                whose = [self._side(side) for side in sides if notes[side].get(field) == note]
                of = f" of {', '.join(whose)}" * (len(whose) < len(sides))
                print(textwrap.fill(f"{label}{of}: {note}", 79, subsequent_indent="  "))
