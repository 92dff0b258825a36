"""A person at seat 0, and bots at the others."""

import random
import shlex
import textwrap

import cassino
from cassino import Build, Capture, GameState, Move, PlayerView, Record, Trail
from cassino.bots import Easy, Expert, Master, Standard

from ._files import SaveFile
from ._screen import say, show_last_play, show_piles, show_table, steals

BOTS = {"easy": Easy(), "standard": Standard(), "expert": Expert(), "master": Master()}

_YOU = 0
_FEW, _SOME = 20, 16  # captures and builds: all are listed if they are few, and else some
_TRAILS_IN_A_ROW = 4
_HELP = """\
Type the number of a move, or any move:
  7h            trail
  9h x 4s 5d    capture; name a build by its value, or by one of its cards
  5h + 4c = 9   build, or raise a build
A suit may be left out if only one card fits (9 x 4 5, trail 7), but a number
alone is always that of the list. Or type: hint, undo, rules, position,
help, quit."""
_HELP_WITH_STEALING = """\
To steal, name the top cards of another side's pile as if they lay on the
table. Type piles to see them whole."""

_HELP_WITH_FACE_BUILDS = "Faces of one rank make a build too: qs + qh = q."


def bot_move(state: GameState, level: str) -> Move:
    # Chance comes from the game so far, so a resumed game goes on as it would have.
    rng = random.Random(cassino.write_record(state))
    return BOTS[level](cassino.player_view(state, state.to_move), rng)


def play(game: Record, level: str, file: SaveFile) -> None:
    state = game.state
    try:
        print(f"You are seat {_YOU}, and the bots are {level}. Type help for help.")
        if game.made_up:
            print(
                f"The file does not place {len(game.made_up)} cards, so they are dealt by chance."
            )
        for earlier in state.log[-state.rules.players : -1]:
            say(f"  {earlier}{steals(earlier.stolen)}")
        show_last_play(state)
        while not state.game_over:
            yours = state.to_move == _YOU and not state.deal_over
            state = _your_turn(state) if yours else move_on(state, level)
            # A comment goes when its play is taken back.
            now = state.deal_number, len(state.log)
            kept = {play: text for play, text in game.comments.items() if play <= now}
            game = Record(state, game.tags, kept)
            if yours or file.path or file.failed:
                file.keep(game)
            show_last_play(state)
    except EOFError:
        pass
    finally:
        if file.failed:
            text = cassino.write_record(game)
            raise OSError(f"The game is in no file. Copy it from here.\n\n{text}")
        if file.path and not state.game_over:
            print(f"To go on: cassino play --resume {shlex.quote(str(file.path))}")


def move_on(state: GameState, level: str) -> GameState:
    """Deal again, or let a bot play."""
    if state.deal_over:
        return cassino.next_deal(state)
    return cassino.apply(state, bot_move(state, level))


def _your_turn(state: GameState) -> GameState:
    """The state after a move or an undo. Raises EOFError to stop."""
    view = cassino.player_view(state, _YOU)
    show_table(view)
    listed = _offer_moves(view)
    numbered = {str(number): move for number, move in enumerate(listed, 1)}
    while True:
        try:
            match _ask():
                case "quit" | "exit":
                    raise EOFError
                case "help" | "?" | "":
                    print(_help(state.rules))
                case "piles" if state.rules.stealing:
                    show_piles(view)
                case "rules":
                    for paragraph in state.rules.describe().splitlines():
                        print(textwrap.fill(paragraph, 79, subsequent_indent="  "))
                case "position":
                    print(cassino.write_position(view))
                case "hint":
                    say(f"Try {_described(bot_move(state, 'expert'), view)}")
                case "undo":
                    return _previous_turn(state)
                case typed if typed.isdecimal() and typed not in numbered:
                    print(f"The list goes from 1 to {len(listed)}.")
                case typed:
                    move = numbered.get(typed) or cassino.parse_move(typed, view)
                    return cassino.apply(state, move)
        except cassino.CassinoError as refusal:
            say(str(refusal))


def _help(rules: cassino.Rules) -> str:
    parts = _HELP, _HELP_WITH_STEALING * rules.stealing, _HELP_WITH_FACE_BUILDS * rules.face_builds
    return "\n".join(filter(None, parts))


def _ask() -> str:
    try:
        return input("> ").strip().lower()
    except (EOFError, KeyboardInterrupt):
        print()  # ends the prompt's line
        raise


def _described(move: Move, view: PlayerView) -> str:
    stolen = move.targets & (card for pile in view.piles for card in pile)
    return f"{move}{' (trail)' * isinstance(move, Trail)}{steals(stolen)}"


def _offer_moves(view: PlayerView) -> list[Move]:
    """Print a list with numbers. It has all the moves if they are few."""
    trails = list(cassino.legal_moves(view, kind=Trail))
    try:
        moves = cassino.legal_moves(view)
        few = moves.size - len(trails) <= _FEW
        others = [move for move in moves if move.targets] if few else _some_moves(view)
        more = f"{moves.size - len(trails) - len(others):,}"
    except cassino.InvalidPositionError:  # there are too many ways to steal to count them
        others, more = [], "many"
    listed = [*trails, *others]
    lines = [f"{number:>4}. {_described(move, view)}" for number, move in enumerate(listed, 1)]
    if len(trails) > _TRAILS_IN_A_ROW:
        for start in range(0, len(trails), _TRAILS_IN_A_ROW):
            say("".join(lines[start : min(start + _TRAILS_IN_A_ROW, len(trails))]))
        del lines[: len(trails)]
    for line in lines:
        say(line)
    if more != "0":
        print(f"      and {more} more, which you can type")
    return listed


def _some_moves(view: PlayerView) -> list[Move]:
    """Each card's biggest capture, and then a few others as far as there is room."""
    found: list[Move | None] = []
    found += (cassino.heaviest_capture(view, card, lambda _: 1) for card in view.hand)
    for kind, place in ((Build, -1), (Build, 0), (Capture, 0)):
        each = (cassino.legal_moves(view, card=card, kind=kind) for card in view.hand)
        found += (moves[place] for moves in each if moves)
    chosen = list(dict.fromkeys(filter(None, found)))[:_SOME]
    return sorted(chosen, key=lambda move: move.card)


def _previous_turn(state: GameState) -> GameState:
    turns = [past for past in cassino.replay(state) if past.to_move == _YOU and not past.deal_over]
    if len(turns) < 2:
        raise cassino.CassinoError("You have no move to take back.")
    print("Your last move is taken back.")
    return turns[-2]
