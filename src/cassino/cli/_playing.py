"""Playing a game: a person at one seat, and bots at the others."""

import random
import re
import shlex
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import cassino
from cassino import Build, Capture, CassinoError, GameState, Move, PlayerView, Record, Trail

from ._files import LEVEL_TAG, SaveFile, tag_name
from ._screen import Screen, say

LEVELS = "easy", "standard", "expert", "master"

_SEAT_TAG = "Your seat"
# Up to _MAX_LISTED captures and builds are all listed. Of more, _MAX_CHOSEN are.
_MAX_LISTED, _MAX_CHOSEN = 20, 16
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


def demo(state: GameState, level: str) -> Iterator[GameState]:
    """Each state of a game between bots."""
    yield state
    while not state.game_over:
        yield (state := _next_state(state, level))


def seated(game: Record, level: str | None) -> Record:
    """The game with tags for the bots' level and the player's seat, so that a save keeps them."""
    tags, state = dict(game.tags), game.state
    level_tag = tag_name(game, LEVEL_TAG)
    tags[level_tag] = level = level or tags.get(level_tag, "standard").lower()
    if level not in LEVELS:
        raise CassinoError(f"There are no {level!r} bots. Choose a level with --bot.")
    # A puzzle in the first round looks just like a dealt game before its first play.
    is_unplayed = not (state.log or state.deals)
    if (_is_composed(state) or (is_unplayed and state.to_move)) and not state.deal_over:
        tags.setdefault(tag_name(game, _SEAT_TAG), str(state.to_move))
    game = Record(state, tags, game.comments)
    _your_seat(game)  # refuses a bad tag, before anything is saved
    return game


def _is_composed(state: GameState) -> bool:
    """Whether the game began with other numbers of cards than a deck deals."""
    composed, dealt = (
        (len(opening.stock), len(opening.loose), *map(len, opening.hands))
        for opening in (next(cassino.replay(state)), cassino.new_game(state.rules))
    )
    return composed != dealt


def _your_seat(game: Record) -> int:
    seat, seats = game.tags.get(tag_name(game, _SEAT_TAG), "0"), game.state.rules.players
    if seat not in map(str, range(seats)):
        raise CassinoError(f"The tag {_SEAT_TAG!r} must be from 0 to {seats - 1}, not {seat!r}.")
    return int(seat)


def play(game: Record, file: SaveFile) -> None:
    """Play a game that `seated` gave, until it is over or the player stops."""
    state, seat, level = game.state, _your_seat(game), game.tags[tag_name(game, LEVEL_TAG)]
    screen = Screen(state.rules, game.tags)
    # The states in which the player has moved, for undo.
    turns = [turn.before for turn in cassino.turns(state) if turn.play.seat == seat]
    try:
        you = screen.seat_and_name(seat)
        print(f"You are {you}, and the bots are {level}. Type help for help.")
        if game.made_up:
            print(f"{len(game.made_up)} cards are not given, so they are dealt by chance.")
        for earlier in state.log[-state.rules.players : -1]:
            screen.show_play(earlier)
        screen.show_last_play(state)
        while not state.game_over:
            yours = state.to_move == seat and not state.deal_over
            state = _your_turn(state, turns, screen) if yours else _next_state(state, level)
            # A comment goes when its play is taken back.
            now = state.deal_number, len(state.log)
            kept = {play: text for play, text in game.comments.items() if play <= now}
            game = Record(state, game.tags, kept)
            if yours or file.path or file.failed:
                file.autosave(game)
            screen.show_last_play(state)
    except EOFError:
        pass
    finally:
        if file.failed:
            text = cassino.write_record(game)
            raise OSError(f"The game is in no file. Copy it from here.\n\n{text}")
        if file.path and not state.game_over:
            print(f"To go on: cassino play --resume {_as_argument(file.path)}")


def _as_argument(path: Path) -> str:
    """The path as it must be typed in this system's shell."""
    text = f"./{path}" if str(path).startswith("-") else str(path)
    if sys.platform == "win32":  # cmd.exe knows only double quotes, which no file's name can hold
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
    return shlex.quote(text)


def _next_state(state: GameState, level: str) -> GameState:
    """Deal again, or let a bot play."""
    if state.deal_over:
        return cassino.next_deal(state)
    return cassino.apply(state, _bot_move(state, level))


def _bot_move(state: GameState, level: str) -> Move:
    from cassino import bots  # here, so that the commands without bots start sooner

    bot: bots.Bot = getattr(bots, level.title())()
    # The position is the seed, so a resumed game goes on as it would have.
    rng = random.Random(cassino.write_position(state))
    return bot(cassino.player_view(state, state.to_move), rng)


def _your_turn(state: GameState, turns: list[GameState], screen: Screen) -> GameState:
    """The state after a move or an undo, either of which updates `turns`. To quit is EOFError."""
    view = cassino.player_view(state, state.to_move)
    screen.show_table(view)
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
                    screen.show_piles(view)
                case "rules":
                    for paragraph in state.rules.describe().splitlines():
                        print(textwrap.fill(paragraph, 79, subsequent_indent="  "))
                case "position":
                    print(cassino.write_position(view))
                case "hint":
                    say(f"Try {_described(_bot_move(state, 'expert'), view)}")
                case "undo" if turns:
                    print("Your last move is taken back.")
                    return turns.pop()
                case "undo":
                    print("You have no move to take back.")
                case typed if typed.isdecimal() and typed not in numbered:
                    print(f"The list goes from 1 to {len(listed)}.")
                case typed:
                    move = numbered.get(typed) or cassino.parse_move(typed, view)
                    after = cassino.apply(state, move)
                    turns.append(state)
                    return after
        except CassinoError as refusal:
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
    """A move in notation, marked if it is a trail or steals."""
    stolen = move.targets & (card for pile in view.piles for card in pile)
    return f"{move}{' (trail)' * isinstance(move, Trail)}{f' (steals {stolen})' * bool(stolen)}"


def _offer_moves(view: PlayerView) -> list[Move]:
    """Print a numbered list of moves, and return it. On a crowded table it has only some."""
    trails = list(cassino.legal_moves(view, kind=Trail))
    try:
        moves = cassino.legal_moves(view)
        few = moves.up_to(len(trails) + _MAX_LISTED)
        others = _chosen_moves(view) if few is None else [move for move in few if move.targets]
        more = f"{moves.size - len(trails) - len(others):,}"
    except cassino.TooManyMovesError:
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


def _chosen_moves(view: PlayerView) -> list[Move]:
    """Each card's biggest capture, and then a few others as far as there is room."""
    found: list[Move | None] = []
    found += (cassino.heaviest_capture(view, card, lambda _: 1) for card in view.hand)
    for kind, place in ((Build, -1), (Build, 0), (Capture, 0)):
        each = (cassino.legal_moves(view, card=card, kind=kind) for card in view.hand)
        found += (moves[place] for moves in each if moves)
    chosen = list(dict.fromkeys(filter(None, found)))[:_MAX_CHOSEN]
    return sorted(chosen, key=lambda move: move.card)
