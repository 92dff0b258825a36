"""Time each call that users make beside a yardstick, and print a Markdown table.

    python -m benchmarks.calls                 # every row: about two minutes
    python -m benchmarks.calls hash position   # the rows whose names hold one of these words

A ratio is the call's CPU time over its yardstick's, so lower is better. To time another revision,
put its `src` on PYTHONPATH.
"""

import argparse
import gc
import io
import json
import os
import pickle
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import chess

import cassino
from cassino import PRESETS, CardSet, apply, bots, cli, legal_moves, player_view
from cassino.adapters import actions, observations

from . import timing
from .chess_yardsticks import CHESS
from .frameworks import SPIEL_CALLS, aec_env, aec_steps, seat_env, seat_steps, spiel_states
from .timing import DEALS, ENDLESS, GAMES, LENGTHS, TABLES, Source, Work, rng, seed

SECONDS = 0.5  # for each row and size
PLAYS = ENDLESS.plays_in_a_deal
RULES_LINE = "royal, players=4, partnerships=yes, must_capture=equal, sweep=0"
ONCE = (lambda: [None],)
TIMES = (lambda: [None] * 20,)
SCRATCH = tempfile.TemporaryDirectory()


class Row(NamedTuple):
    name: str
    sizes: tuple[Source, ...]
    yardstick: str
    work: Work


# Arguments, made from a state.


def view(state):
    return player_view(state, state.to_move or 0)


def of_view(state):
    return (view(state),)


def view_and_rng(state):
    return view(state), rng


def any_move(state):
    return legal_moves(state).choice(rng)


def with_move(state):
    """A move as a user makes one, which the generator has not vouched for."""
    return state, copied(any_move(state))


def with_card(state):
    return state, rng.choice(list(state.hands[state.to_move]))


def with_next(state):
    return state, apply(state, any_move(state))


def copied(value):
    return pickle.loads(pickle.dumps(value))


def sampled_once(state):
    seen = view(state)
    cassino.sample_state(seen, rng)
    return seen, rng


def to_follow(state):
    move, seen = any_move(state), view(state)
    return seen, move, apply(state, move).hands[seen.seat] - seen.hand


def nothing(given):
    return ()


def per_play(call, argument=lambda state: state):
    """Work on a whole game, which is counted by its plays."""
    return Work(call, lambda state: (argument(state),), lambda state, _: PLAYS * state.deal_number)


def as_notes(state):
    """What somebody at a real table could type: a record with no hidden card."""
    text = cassino.write_record(state)
    return re.sub(r"(Deck|Seed|Hands):.*\n| from seed", "", text)


def random_deals(rules, choices=lambda moves: moves):
    """Ten deals, each ply with a move that is picked from `legal_moves`."""
    for _ in range(10):
        state = cassino.new_game(rules, seed=seed())
        while not state.deal_over:
            state = apply(state, rng.choice(choices(legal_moves(state))))
    return 10 * rules.plays_in_a_deal


def counted(call, arguments=nothing):
    """Work whose call returns its number of units."""
    return Work(call, arguments, lambda given, units: units)


def library() -> Iterator[Row]:
    for name in ("classic", "royal", "finnish", "south_african"):
        work = counted(partial(random_deals, PRESETS[name]))
        yield Row(f"Random play, `{name}`", ONCE, "a chess ply", work)
    work = counted(partial(random_deals, cassino.CLASSIC, list))
    yield Row("Random play, listing every move", ONCE, "a chess ply", work)

    def first_moves(state):
        return list(islice(legal_moves(state), 30))

    def heaviest(state, card):
        return cassino.heaviest_capture(state, card, ENDLESS.scoring.points)

    def why_not(state, card):
        return cassino.select(state, card, state.loose).why_not(cassino.Capture)

    def in_swedish(state, card):
        with cassino.language("sv"):
            return str(why_not(state, card))

    def advance(seen, move, received):
        return cassino.advance(seen, move, received=received)

    def as_text(state):
        return [*map(str, state.hands)], str(state.loose)

    listing, checking = "`list(board.legal_moves)`", "`board.is_legal`"
    table = {
        "`legal_moves`, the first 30": (listing, Work(first_moves)),
        "`len(legal_moves(state))`": (listing, Work(lambda state: len(legal_moves(state)))),
        "`legal_moves(state).up_to(30)`": (listing, Work(lambda s: legal_moves(s).up_to(30))),
        "`legal_moves(state).choice`": (listing, Work(any_move)),
        "`move in legal_moves(state)`": (
            checking,
            Work(lambda s, m: m in legal_moves(s), with_move),
        ),
        "`check_move`": (checking, Work(cassino.check_move, with_move)),
        "`apply`": ("`board.is_legal` and `push`", Work(apply, with_move)),
        "`groups`": ("`apply`", Work(cassino.groups, with_move)),
        "`select`": (listing, Work(cassino.select, with_card)),
        "`select` and `why_not`": (listing, Work(why_not, with_card)),
        "`select` and `why_not`, in Swedish": (listing, Work(in_swedish, with_card)),
        "`heaviest_capture`": (listing, Work(heaviest, with_card)),
        "`parse_move`": (
            "`board.parse_san`",
            Work(cassino.parse_move, lambda s: (str(any_move(s)), s)),
        ),
        "`str(move)`": ("`board.san`", Work(str, lambda state: (any_move(state),))),
        "`hash(move)`": ("`hash` of a chess move", Work(hash, lambda state: (any_move(state),))),
        "`position`": ("`Board(fen)`", Work(cassino.position, as_text)),
        "`str(state)`": ("`str(board)`", Work(str)),
        "`to_svg`": ("`chess.svg.board`", Work(cassino.to_svg)),
    }
    yield from (Row(name, TABLES, *rest) for name, rest in table.items())

    def sample(state):
        return (cassino.sample_state(view(state), rng),)

    def equal_views(state):
        return view(state), view(state)

    def equal_states(state):
        move = any_move(state)
        return apply(state, move), apply(state, move)

    def next_play(state):
        return (with_next(state)[1].last_play,)

    def secured(state):
        return cassino.score(state, secured=True)

    def line(state):
        return (cassino.write_position(state),)

    deal = {
        "`hash(state)`": ("`zobrist_hash`", Work(hash)),
        "`state == state`": ("`board == board`", Work(lambda a, b: a == b, equal_states)),
        "`player_view`": ("`board.copy(stack=False)`", Work(view)),
        "`public_view`": ("`board.copy(stack=False)`", Work(cassino.public_view)),
        "`hash(view)`": ("`hash(state)`", Work(hash, of_view)),
        "`view == view`": ("`board == board`", Work(lambda a, b: a == b, equal_views)),
        "`sorted(view.unseen)`": ("`hash(state)`", Work(lambda v: sorted(v.unseen), of_view)),
        "`sample_state`, a view's first": ("a ply", Work(cassino.sample_state, view_and_rng)),
        "`sample_state`, a later one": ("a ply", Work(cassino.sample_state, sampled_once)),
        "`advance`": ("`apply`", Work(advance, to_follow)),
        "`state.last_play`": ("`apply`", Work(lambda state: state.last_play)),
        "`state.log`": ("`apply`", Work(lambda state: state.log)),
        "`Play.describe`": ("`board.san`", Work(lambda play: play.describe(), next_play)),
        "`movements`": ("`apply`", Work(cassino.movements, with_next)),
        "`score`": ("a ply", Work(cassino.score)),
        "`score(secured=True)`": ("a ply", Work(secured)),
        "`write_position`": ("`board.fen()`", Work(cassino.write_position)),
        "`write_position` of a view": ("`board.fen()`", Work(cassino.write_position, of_view)),
        "`write_position` of a sample": ("`board.fen()`", Work(cassino.write_position, sample)),
        "`read_position`": ("`Board(fen)`", Work(cassino.read_position, line)),
        "`read_position` of a view's line": (
            "`Board(fen)`",
            Work(cassino.read_position, lambda state: line(view(state))),
        ),
    }
    yield from (Row(name, DEALS, *rest) for name, rest in deal.items())

    def piles(state):
        return (state.deals[-1].piles,)

    def next_view(state):
        hand, table = rng.sample(cassino.DECK[:26], 4), rng.sample(cassino.DECK[26:], 4)
        return view(state), hand, table

    ending = {
        "`next_deal`": ("a ply", Work(cassino.next_deal)),
        "`next_view`": ("a ply", Work(cassino.next_view, next_view)),
        "`explain_score`": ("a ply", Work(cassino.explain_score)),
        "`score_piles`": ("a ply", Work(cassino.score_piles, piles)),
        "`settle`": ("a ply", Work(cassino.settle, piles)),
    }
    yield from (Row(name, timing.ENDS, *rest) for name, rest in ending.items())

    def opening(given):
        cards = rng.sample(cassino.DECK, 8)
        return 0, cards[:4], cards[4:]

    def card_text(given):
        return (" ".join(map(str, rng.sample(cassino.DECK, 10))),)

    def rules_line(given):
        return (f"{RULES_LINE}, target={rng.randint(1, 999)}",)

    def any_rules(given):
        return (cassino.parse_rules(*rules_line(given)),)

    start = {
        "`new_game`": ("a ply", Work(lambda: cassino.new_game(seed=seed()), nothing)),
        "`new_view`": ("a ply", Work(cassino.new_view, opening)),
        "`CardSet` from text": ("a ply", Work(CardSet, card_text)),
        "`Rules.replace`": ("a ply", Work(lambda rules: rules.replace(draw=True), any_rules)),
        "`Rules.describe`": ("a ply", Work(cassino.Rules.describe, any_rules)),
        "`write_rules`": ("a ply", Work(lambda rules: cassino.write_rules(rules), any_rules)),
        "`parse_rules`": ("a ply", Work(cassino.parse_rules, rules_line)),
    }
    yield from (Row(name, TIMES, *rest) for name, rest in start.items())


def whole_games() -> Iterator[Row]:
    def to_json(value):
        return json.dumps(cassino.to_dict(value))

    def listed(call):
        return lambda given: list(call(given))

    def tags(text):
        return [game.tags for game in cassino.scan_records(text)]

    record, writing, reading = cassino.write_record, "writing PGN", "reading PGN"
    rows = {
        "`replay`": ("`board.is_legal` and `push`", per_play(listed(cassino.replay))),
        "`turns`": ("`board.is_legal` and `push`", per_play(listed(cassino.turns))),
        "`write_record`": (writing, per_play(record)),
        "`write_record` of a view": (writing, per_play(record, view)),
        "`read_record`": (reading, per_play(cassino.read_record, record)),
        "`read_record` of notes": (reading, per_play(cassino.read_record, as_notes)),
        "`read_records`": (reading, per_play(listed(cassino.read_records), record)),
        "`scan_records`": ("`chess.pgn.read_headers`", per_play(tags, record)),
        "`to_dict`": (writing, per_play(cassino.to_dict)),
        "`from_dict`": (reading, per_play(cassino.from_dict, lambda s: json.loads(to_json(s)))),
        "`to_dict` of a view": (writing, per_play(cassino.to_dict, view)),
        "`from_dict` of a view": (
            reading,
            per_play(cassino.from_dict, lambda s: json.loads(to_json(view(s)))),
        ),
        "`pickle.dumps`": ("pickling a board", per_play(pickle.dumps)),
        "`pickle.loads`": ("unpickling a board", per_play(pickle.loads, pickle.dumps)),
    }
    yield from (Row(f"{name}, a play", GAMES, *rest) for name, rest in rows.items())


def easy_game(deals):
    """A game of about that many deals. Returns its number of plays."""
    rules = ENDLESS.replace(target=target_for(deals))
    return PLAYS * bots.play_game([bots.Easy()] * 2, rules, seed=seed()).deal_number


def target_for(deals):
    return 6 * deals - 5


def some(source, count):
    return lambda: rng.sample(source(), count)


def the_bots() -> Iterator[Row]:
    few = tuple(some(source, 4) for source in TABLES)
    for bot in (bots.Easy(), bots.Standard(), bots.Expert(), bots.Master()):
        sizes = few if isinstance(bot, bots.Master) else TABLES
        yield Row(f"`{type(bot).__name__}`, a move", sizes, "a chess ply", Work(bot, view_and_rng))
    yield Row("`Expert.hints`", TABLES, "a chess ply", Work(bots.Expert().hints, view_and_rng))
    endings = (lambda: timing.first_deal()[-9:-1],)
    yield Row("`solve`, in the last round", endings, "a chess ply", Work(bots.solve))
    yield Row("`play_game`, a play", LENGTHS, "a chess ply", counted(easy_game, lambda n: (n,)))

    def match():
        return PLAYS * bots.play_match([bots.Easy()] * 2, seeds=[seed()]).deals

    yield Row("`play_match`, a play", ONCE, "`play_game`", counted(match))
    work = per_play(partial(bots.review, bot=bots.Standard()))
    yield Row("`review` by `Standard`, a play", GAMES, "a chess ply", work)


def command(*arguments, typed=""):
    """Run the command line in this process, and return what it prints."""
    with mock.patch("sys.stdin", io.StringIO(typed)), redirect_stdout(io.StringIO()) as printed:
        if cli.main([*map(str, arguments)]):
            raise RuntimeError(f"cassino {arguments[0]} failed")
    return printed.getvalue()


def new_file():
    return Path(tempfile.mkdtemp(dir=SCRATCH.name), "game.txt")


def import_seconds(module):
    """In a new process, with bytecode as after an install."""
    script = f"from time import process_time as now; t = now(); import {module}; print(now() - t)"
    settings = os.environ | {"PYTHONPYCACHEPREFIX": SCRATCH.name, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", script], env=settings))


def importing(module):
    compile_once = cache(import_seconds)

    def arguments(given):
        compile_once(module)
        return (module,)

    return Work(import_seconds, arguments, source=lambda: [None] * 5, times_itself=True)


def command_line() -> Iterator[Row]:
    def demo(deals):
        rules = f"target={target_for(deals)}"
        return command("demo", "--bot=easy", "--rules", rules, "--seed", seed())

    def play(deals):
        options = "--bot=easy", "--rules", f"target={ENDLESS.target}", "--seed", seed()
        return command(
            "play", *options, "--save", new_file(), typed="1\n" * (deals * PLAYS // 2 - 1)
        )

    def plays_shown(deals, printed):
        return PLAYS * max(map(int, re.findall(r"Deal (\d+)", printed)))

    def saved(state):
        path = new_file()
        path.write_text(cassino.write_record(state), encoding="utf-8")
        return path

    def moves(state):
        return "moves", "--position", cassino.write_position(state)

    yield Row("`cassino demo`, a play", LENGTHS, "`play_game`", Work(demo, units=plays_shown))
    yield Row("`cassino play`, a play", LENGTHS, "`play_game`", Work(play, units=plays_shown))
    for options in (["replay"], ["play", "--resume"]):
        work = per_play(partial(command, *options), saved)
        yield Row(f"`cassino {' '.join(options)}`, a play", GAMES, "reading PGN", work)
    if "review" in command():  # which prints the commands of this revision
        work = per_play(partial(command, "review"), saved)
        yield Row("`cassino review`, a play", (lambda: [timing.game(1)],), "a chess ply", work)
    yield Row("`cassino moves`", TABLES, "a chess ply", Work(command, moves))
    for module in ("cassino", "cassino.bots", "cassino.cli"):
        yield Row(f"`import {module}`", ONCE, "`import chess`", importing(module))


def adapters() -> Iterator[Row]:
    def spelled(state):
        return state, actions.encode(state, any_move(state))

    def first_step(state):
        spelling = actions.Spelling(state)
        return spelling.then(rng.choice(spelling.legal_actions)).legal_actions

    yield Row("`encode`", TABLES, "a chess ply", Work(actions.encode, with_move))
    yield Row("`decode`", TABLES, "a chess ply", Work(actions.decode, spelled))
    yield Row("`Spelling`, a first step", TABLES, "a chess ply", Work(first_step))
    for call in (observations.observe, observations.observe_float32):
        yield Row(f"`{call.__name__}`", DEALS, "a chess ply", Work(call, of_view))
    for name in ("classic", "partnership", "south_african"):
        work = counted(aec_steps, lambda _, name=name: (aec_env(name),))
        yield Row(f"PettingZoo step, `{name}`", ONCE, "Connect Four's", work)
    work = counted(seat_steps, lambda _: (seat_env(),))
    yield Row("Gymnasium step, with the reply", ONCE, "Connect Four's", work)
    states = (partial(spiel_states, "cassino"),)
    for name, call in SPIEL_CALLS.items():
        yield Row(f"OpenSpiel {name}", states, f"Block Dominoes' {name}", Work(call))


def yardsticks() -> dict[str, Work]:
    dominoes = partial(spiel_states, "python_block_dominoes")
    return {
        "a ply": counted(partial(random_deals, cassino.CLASSIC))._replace(source=ONCE[0]),
        "`apply`": Work(apply, with_move),
        "`hash(state)`": Work(hash),
        "`play_game`": counted(easy_game, lambda deals: (deals or 4,)),
        **CHESS,
        "`import chess`": importing("chess"),
        "Connect Four's": counted(aec_steps, lambda _: (aec_env("classic/connect_four_v3"),)),
        **{f"Block Dominoes' {n}": Work(call, source=dominoes) for n, call in SPIEL_CALLS.items()},
    }


def figure(number: float) -> str:
    return (
        f"{number:,.0f}" if number >= 100 else f"{number:.3g}" if number >= 1 else f"{number:.2g}"
    )


def cells(row: Row, yardstick: Work, seconds: float) -> list[str]:
    """Microseconds and the ratio, for each size. A row of one size gets the time of both."""
    found = []
    for source in row.sizes:
        rng.seed(row.name)
        gc.collect()
        gc.freeze()  # or a collection of all that was made before lands in some call's time
        ours, theirs = timing.race(row.work, yardstick, source, 2 * seconds / len(row.sizes))
        found += [figure(1e6 * ours), figure(ours / theirs)]
    return [*found, "", ""][:4]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="WORD", help="part of a row's name")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="for each row and size")
    options = parser.parse_args()
    rows = [*library(), *whole_games(), *the_bots(), *command_line(), *adapters()]
    words = [word.lower() for word in options.words] or [""]
    if not (rows := [row for row in rows if any(word in row.name.lower() for word in words)]):
        parser.error(f"no row's name holds {' or '.join(options.words)}")

    print(f"Python {platform.python_version()} on {platform.machine()}, cassino", end=" ")
    print(f"{cassino.__version__}, python-chess {chess.__version__}\n")
    print("| Call | Yardstick | Small, µs | Ratio | Large, µs | Ratio |\n|---|---|--:|--:|--:|--:|")
    known = yardsticks()
    for row in rows:
        try:
            found = cells(row, known[row.yardstick], options.seconds)
        except (ModuleNotFoundError, AttributeError) as error:  # a framework, or a later revision
            found = [f"needs {error.name}", "", "", ""]
        print("|", " | ".join([row.name, row.yardstick, *found]), "|", flush=True)


if __name__ == "__main__":
    with SCRATCH:
        main()
