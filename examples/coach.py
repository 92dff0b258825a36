"""A coach for a table with real cards: python examples/coach.py [--join] [--rules RULES]

You are seat 0, and the seats go on in the order of play. Type every play, such as 9h x 4 5, and
on your turn the coach advises. Type undo to take back the last entry.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial

import cassino
from cassino import CassinoError, PlayerView, Rules
from cassino.bots import Adviser, Master

HAND, TABLE, DEALER = "Your hand", "The table", "The dealer's seat"
SCORES = "Each side's score before this deal"
TO_MOVE, OTHERS, STOCK = "The seat to move", "How many cards each other seat holds", "Stock size"
PILES = "Captured cards that you remember, with / between the sides"
SWEEPS, CAPTURER = "Each side's sweeps", "The seat that captured last"
CARRIED = "The points carried over to most cards, and to most spades"

Answers = dict[str, str]
Form = Callable[[], PlayerView]  # which remembers its answers


def fill_in(answers: Answers, make: Callable[[Answers], PlayerView]) -> PlayerView:
    """Ask until the answers make a view. After a mistake, Enter keeps what was right."""
    while True:
        for question, last in answers.items():
            typed = input(f"{question}{f' [{last}]' if last else ''}: ").strip()
            answers[question] = "" if typed == "-" else typed or last
        try:
            return make(answers)
        except CassinoError as error:
            print(f"{error}\nOnce more. Enter keeps an answer, and - clears it.")


def numbers(answers: Answers, question: str, count: int) -> list[int]:
    words = answers[question].replace(",", " ").replace("/", " ").split()
    if len(words) != count or not all(word.isdecimal() and len(word) < 9 for word in words):
        wanted = "a number" if count == 1 else f"{count} numbers"
        raise CassinoError(f"{question}: give {wanted}, not {answers[question]!r}.")
    return [int(word) for word in words]


def new_cards(rules: Rules) -> Answers:
    return {HAND: "", TABLE: ""} if rules.table_size else {HAND: ""}


def carrying(rules: Rules) -> Answers:
    return {CARRIED: "0 0"} if rules.scoring.ties is cassino.Ties.CARRY else {}


def carried(said: Answers) -> list[int] | None:
    return numbers(said, CARRIED, 2) if CARRIED in said else None


def start(rules: Rules, dealer: int, scores: str) -> Form:
    def make(said: Answers) -> PlayerView:
        return cassino.new_view(
            0,
            said[HAND],
            said.get(TABLE, ""),
            rules,
            dealer=numbers(said, DEALER, 1)[0],
            scores=numbers(said, SCORES, rules.side_count),
            carried=carried(said),
        )

    game = {DEALER: str(dealer), SCORES: scores}
    return partial(fill_in, new_cards(rules) | game | carrying(rules), make)


def join(rules: Rules) -> Form:
    def make(said: Answers) -> PlayerView:
        state = cassino.position(
            [said[HAND], *numbers(said, OTHERS, rules.players - 1)],
            said[TABLE],
            rules,
            to_move=numbers(said, TO_MOVE, 1)[0],
            stock=numbers(said, STOCK, 1)[0],
            piles=said[PILES].split("/") if said[PILES] else None,
            sweeps=numbers(said, SWEEPS, rules.side_count),
            last_capturer=numbers(said, CAPTURER, 1)[0] if said[CAPTURER] or said[PILES] else None,
            scores=numbers(said, SCORES, rules.side_count),
            carried=carried(said),
            rest_unseen=True,  # even when the others hold no card, the piles may lack some
        )
        return cassino.player_view(state, 0)

    print("Write a build as 9[5h+4c]@1: its value, its cards and its owner's seat.")
    if rules.stealing:
        print("Give each pile from its top, as far down as anybody may steal.")
    zeros = " ".join("0" * rules.side_count)
    known = {HAND: "", TABLE: "", TO_MOVE: "0", OTHERS: "", STOCK: ""}
    taken = {PILES: "", CAPTURER: "", SWEEPS: zeros, SCORES: zeros}
    return partial(fill_in, known | taken | carrying(rules), make)


def after_play(view: PlayerView, text: str) -> PlayerView | None:
    """None if the player thinks better of it when asked for new cards."""
    received = ""
    while True:
        try:
            return cassino.advance(view, text, received=received)
        except (cassino.InvalidPositionError, cassino.NotationError) as error:
            if received:
                print(error)
            elif isinstance(error, cassino.NotationError) or not view.cards_due:
                raise
        # The move is checked first, so it is legal, and brings us new cards.
        received = input(f"Your new cards ({view.cards_due}): ")
        if is_undo(received):
            return None


def after_deal(view: PlayerView) -> PlayerView | None:
    """The next deal's view, or None when the game is over."""
    if view.unseen and not any(view.hand_sizes):
        print("Some captured cards were never named, so take the scores from the table.")
        if input("Is there another deal? [yes]: ").strip().lower().startswith("n"):
            return None
        return start(view.rules, view.to_move, "")()
    if view.game_over:
        return None
    next_view = partial(cassino.next_view, view)
    return fill_in(new_cards(view.rules), lambda said: next_view(said[HAND], said.get(TABLE, "")))


def is_undo(text: str) -> bool:
    return text.strip().lower() == "undo"


def show(view: PlayerView, adviser: Adviser) -> None:
    if (last := view.last_play) and last.stolen:
        print(f"Seat {last.seat} stole {last.stolen}.")
    print(f"\n{view}")
    for seat, sets in enumerate(view.proved):
        for cards in sets if seat != view.seat else ():
            print(f"Seat {seat} holds one of {cards}.")
    if view.to_move == view.seat and not view.deal_over:
        for hint in adviser.hints(view, random.Random(0)):
            print(f"Try {hint.move} ({'' if hint.exact else 'about '}{hint.estimate:+.1f})")


def coach(form: Form, adviser: Adviser) -> PlayerView:
    """Follow a game to its end. Views never change, so a list of them is all that undo needs."""
    views = [form()]
    show(views[0], adviser)
    while True:
        view = views[-1]
        text = input("Enter to go on, or undo: " if view.deal_over else f"Seat {view.to_move}: ")
        try:
            if is_undo(text):
                views = views[:-1] or [form()]
            elif after := after_deal(view) if view.deal_over else after_play(view, text):
                views.append(after)
            elif view.deal_over:
                return view
        except CassinoError as error:
            print(error)
        else:
            show(views[-1], adviser)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--join", action="store_true", help="start in the middle of a deal")
    parser.add_argument("--rules", default="classic", help='such as "royal, players=5"')
    args = parser.parse_args()
    try:
        rules = cassino.parse_rules(args.rules)
    except CassinoError as error:
        parser.error(str(error))
    zeros = " ".join("0" * rules.side_count)
    try:
        coach(join(rules) if args.join else start(rules, rules.players - 1, zeros), Master())
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")


if __name__ == "__main__":
    main()
