"""A game told in any language: python examples/narrator.py [--language sv] [--PRESET] [NAME ...]

You are the first player named, and bots are the others. The language is Spanish unless you choose
another. This program has no words of its own: all that it says comes from the library.
"""

import argparse
import random
import sys
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

import cassino
from cassino import GameState, PlayerView
from cassino.bots import Standard

Names = Sequence[str] | None  # without any, the library calls the seats by number

NOTATION = "7H  |  9H x 4S 5D  |  5H + 4C = 9  |  C ♣  D ♦  H ♥  S ♠"


def in_words(state: GameState | PlayerView, names: Names) -> tuple[str, str]:
    """The headline and the position, as a picture has them for screen readers."""
    picture = ElementTree.fromstring(cassino.to_svg(state, names=names))
    return picture.findtext("{*}title", ""), picture.findtext("{*}desc", "")


def scorecards(state: GameState, names: Names) -> Iterator[str]:
    """The deal that has just ended: each side's players, its points and any notes on them."""
    rules, labels = state.rules, cassino.Scorecard.labels()
    seats = names or [f"#{seat}" for seat in range(rules.players)]
    for side, notes in enumerate(cassino.explain_score(state)):
        yield " + ".join(name for seat, name in enumerate(seats) if rules.side_of(seat) == side)
        card = state.deals[-1].scorecards[side]
        for line, label in labels.items():
            if getattr(card, line) or line in notes or line == "total":
                yield f"  {label:16}{getattr(card, line):3}  {notes.get(line, '')}".rstrip()


def tell(state: GameState, names: Names) -> str:
    """The latest play and, if it ended the deal, the result."""
    assert state.last_play is not None
    lines = [state.last_play.describe(names)]
    if state.deal_over:
        headline, _ = in_words(state, names)
        lines += ["", *scorecards(state, names), " – ".join(map(str, state.scores)), headline]
    return "\n".join(lines)


def ask(view: PlayerView, names: Names) -> cassino.Move:
    print("", *in_words(view, names), sep="\n")
    while True:
        try:
            return cassino.parse_move(input("> "), view)
        except (cassino.IllegalMoveError, cassino.NotationError) as error:
            print(error)


def play_against_bots(state: GameState, names: Names) -> GameState:
    bot, rng = Standard(), random.Random()
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        view = cassino.player_view(state, state.to_move)
        state = cassino.apply(state, ask(view, names) if view.seat == 0 else bot(view, rng))
        print(tell(state, names))
    return state


def main(*words: str) -> None:
    parser = argparse.ArgumentParser(description="Play Cassino against bots, in any language.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="each player's, yours first")
    parser.add_argument("--language", default="es", help=", ".join(cassino.LANGUAGES))
    presets = parser.add_argument_group("rules").add_mutually_exclusive_group()
    for name, preset in cassino.PRESETS.items():
        presets.add_argument(f"--{name}", dest="rules", action="store_const", const=preset)
    options = parser.parse_intermixed_args(words)
    rules, names = options.rules or cassino.CLASSIC, options.names or None
    try:
        rules = rules.replace(players=len(names)) if names else rules
        speaking = cassino.language(options.language)
    except cassino.CassinoError as error:
        parser.error(str(error))

    with speaking:
        print(rules.describe(), NOTATION, sep="\n\n")
        try:
            play_against_bots(cassino.new_game(rules), names)
        except (EOFError, KeyboardInterrupt):
            print()


if __name__ == "__main__":
    main(*sys.argv[1:])
