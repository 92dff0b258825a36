"""Search for the tables on which one call is slowest, and see how far memory grows."""

import argparse
import gc
import platform
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from statistics import fmean

import cassino
from cassino import (
    CLASSIC,
    DECK,
    FINNISH,
    ROYAL,
    SOUTH_AFRICAN,
    Build,
    Capture,
    CardSet,
    CardValues,
    GameState,
    InvalidPositionError,
    MustCapture,
    Pack,
    Rules,
    Trail,
    legal_moves,
)
from cassino._sums import listing
from cassino.adapters.actions import Spelling

Call = Callable[[], object]


@cache
def bounded_caches() -> set:
    """The library's `lru_cache`s. Those without a bound are lookup tables, made once."""
    modules = [module for name, module in sys.modules.items() if name.startswith("cassino._")]
    found = (value for module in modules for value in vars(module).values())
    return {value for value in found if hasattr(value, "cache_info") and value.cache_info().maxsize}


def cold_seconds(call: Call) -> float:
    for remembered in bounded_caches():
        remembered.cache_clear()
    listing._remembered.clear()
    start = time.process_time()
    call()
    return time.process_time() - start


# Tables from small to full.

RANDOM_TABLES = 40  # for each of the rules and each size
RULES = [
    CLASSIC.replace(values=values, builds_in_sums=house, raise_with_loose=house)
    for values in CardValues
    for house in (False, True)
]
RULES += [
    CLASSIC.replace(values=CardValues.CHOICE, multiple_builds=False),
    CLASSIC.replace(face_builds=True),
]
HARD_HANDS = ["TD", "AS", "AS 2S 9C TD", "AS 2S KC TD", "AH AS 7C KC", "7C 8C 9C TC"]
LONG_HAND = "AS 2S 3S 4S 7S JS KS TD"
TIERS = ("up to 20 loose", "any CLASSIC table", "any rules")


def tables() -> Iterator[GameState]:
    rng = random.Random(0)
    for rules in RULES:
        for text in [*HARD_HANDS, LONG_HAND]:
            hand = CardSet(text)
            rest = sorted(
                CardSet(DECK) - hand, key=lambda card: (card.suit.value, card), reverse=True
            )
            other = sorted(rest[:13], reverse=True)[: len(hand) - 1]
            yield cassino.position([hand, other], CardSet(rest) - other, rules)
        for size in (13, 20, 30, 44):
            for _ in range(RANDOM_TABLES):
                yield random_table(rules, size, rng)


def random_table(rules: cassino.Rules, size: int, rng: random.Random) -> GameState:
    """High hands and low tables make the most groups. Some tables get builds as well."""
    bias = rng.choice([0, 0.1, 1])
    pack = sorted(DECK, key=lambda card: rng.random() + bias * card.rank.value)
    hand = rng.sample([card for card in pack if rules.capture_values(card)][-24:], 3)
    hand += rng.sample([card for card in pack if card not in hand], 1)
    other = rng.sample([card for card in pack if card not in hand], 4)
    pack = [card for card in pack if card not in hand + other]
    values = {rules.capture_values(card)[-1] for card in other if rules.capture_values(card)}
    builds = []
    for _ in range(rng.choice([0, 0, 20, 200])):
        if len(pack) > 1:
            pair = rng.sample(pack, 2)
            total = sum(card.rank.value for card in pair)
            if total in values and all(map(rules.table_values, pair)):
                builds.append(f"{total}[{pair[0]}+{pair[1]}]@1")
                pack = [card for card in pack if card not in pair]
    return cassino.position([hand, other], [*pack[:size], *builds], rules)


def quick_calls(state: GameState, rng: random.Random) -> Iterator[tuple[str, Call]]:
    moves = legal_moves(state)
    for kind in (None, Capture, Build):
        some = partial(legal_moves, state, kind=kind)
        yield "bool", lambda some=some: bool(some())
        yield "repr", lambda some=some: repr(some())
        yield "first move", lambda some=some: next(iter(some()), None)
    for move in (moves[-1], rng.choice(moves)):
        yield "apply", partial(cassino.apply, state, move)
        yield "groups", partial(cassino.groups, state, move)
        yield "parse_move", partial(cassino.parse_move, str(move), state)
        wrong = Capture(
            move.card, move.targets ^ rng.sample(list(state.loose), len(state.loose) // 9)
        )
        for tried in (move, wrong):
            yield "in", lambda tried=tried: tried in legal_moves(state)


def counting_calls(state: GameState, rng: random.Random) -> Iterator[tuple[str, Call]]:
    last = len(legal_moves(state)) - 1
    weights = {card: rng.random() - 0.2 for card in DECK}
    yield "len", lambda: len(legal_moves(state))
    yield "an index", lambda: legal_moves(state)[last]
    for card in state.hands[0]:
        yield "select", partial(cassino.select, state, card)
        yield "select", partial(cassino.select, state, card, list(state.loose)[::5])
        yield "heaviest_capture", partial(cassino.heaviest_capture, state, card, weights)


def crowded() -> None:
    rng, count = random.Random(1), 0
    quick: dict[str, float] = {}
    counting: dict[str, list[float]] = {}
    slowest: tuple[float, Call] = (0, int)
    slowest_len = dict.fromkeys(RULES, 0.0)
    for state in tables():
        count += 1
        for name, call in quick_calls(state, rng):
            quick[name] = max(quick.get(name, 0), cold_seconds(call))
        in_tier = len(state.loose) <= 20, state.rules == CLASSIC, True
        for name, call in counting_calls(state, rng):
            seconds, worst = cold_seconds(call), counting.get(name, [0.0] * len(TIERS))
            counting[name] = [
                max(old, seconds * now) for old, now in zip(worst, in_tier, strict=True)
            ]
            if name == "len":
                slowest_len[state.rules] = max(slowest_len[state.rules], seconds)
            slowest = max(slowest, (seconds, call), key=lambda timed: timed[0])

    print("The slowest `len` under each of the rules, in ms of CPU")
    for rules, seconds in slowest_len.items():
        print(f"{1000 * seconds:>8.1f}  {rules!r}")
    print(f"Slowest call over {count} tables, in ms of CPU, with cold caches")
    for name, seconds in quick.items():
        print(f"{name:<18}{1000 * seconds:>19.1f}")
    print(f"{'':<18}" + "".join(f"{tier:>19}" for tier in TIERS))
    for name, row in counting.items():
        print(f"{name:<18}" + "".join(f"{1000 * seconds:>19.1f}" for seconds in row))
    tracemalloc.start()
    cold_seconds(slowest[1])
    print(f"Peak memory of the slowest call: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
    tracemalloc.stop()


# Counting under `must_capture=ALL`: on the tables that play reaches, and on composed ones.

DEALS = 60  # for each of the rules


def can_take_all(rules: Rules) -> bool:
    return rules.values is not CardValues.CHOICE


def reached() -> Iterator[GameState]:
    """The most crowded table of each deal in which all trail, highest card first, or else build."""
    rng = random.Random(0)
    for rules in filter(can_take_all, RULES):
        for _ in range(DEALS):
            rules = rules.replace(must_capture=MustCapture.ALL, owner_may_trail=rng.random() < 0.5)
            states = [cassino.new_game(rules, seed=rng.getrandbits(32))]
            while not (state := states[-1]).deal_over:
                moves = legal_moves(state, kind=Trail)[-1:] or legal_moves(state, kind=Build)
                states.append(cassino.apply(state, (moves or legal_moves(state)).choice(rng)))
            yield max(states[:-1], key=lambda state: len(state.loose) + len(state.builds))


def composed() -> Iterator[GameState]:
    for state in (state for state in tables() if can_take_all(state.rules)):
        rules = state.rules.replace(must_capture=MustCapture.ALL)
        yield cassino.position(state.hands, [*state.loose, *state.builds], rules)


def count_moves(state: GameState) -> int:
    return len(legal_moves(state))


def take_all() -> None:
    print("Slowest len with must_capture=ALL, with cold caches")
    for name, states in (("reached", list(reached())), ("composed", list(composed()))):
        seconds, at = max(
            (cold_seconds(partial(count_moves, s)), at) for at, s in enumerate(states)
        )
        most = max(len(state.loose) + len(state.builds) for state in states)
        tracemalloc.start()
        count_moves(states[at])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{len(states)} tables {name}, of up to {most} items: "
            f"{1000 * seconds:.1f} ms, {peak / 1e6:.1f} MB"
        )


# Crowded tables beside deep piles.

STEALING_TABLES = 60  # at random, for each of the rules
CLIMBS = 60  # changes that are then tried on the slowest
ALONE = SOUTH_AFRICAN.replace(players=4)
STEALING_RULES = {
    "SOUTH_AFRICAN": SOUTH_AFRICAN,
    "four, as partners": ALONE.replace(partnerships=True),
    "four, alone": ALONE,
    "two, Royal, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.ROYAL, pack=Pack.FULL),
    "two, Nordic, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.NORDIC, pack=Pack.FULL),
    "two, Choice, 52 cards": SOUTH_AFRICAN.replace(values=CardValues.CHOICE, pack=Pack.FULL),
    "six, Nordic, 52 cards": Rules(players=6, values=CardValues.NORDIC, stealing=True),
}

Layout = tuple[list[cassino.Card], int, int]  # the pack in order, and sizes of hand and piles


def random_layout(rules: Rules, rng: random.Random) -> Layout:
    """High piles leave the low cards to the table, which makes the most groups."""
    bias = rng.choice([-0.1, 0, 0, 0.1])
    pack = sorted(rules.pack.cards, key=lambda card: rng.random() - bias * card.rank.value)
    highest = max(pack, key=lambda card: (rules.capture_values(card), rng.random()))
    pack.remove(highest)
    hand = rng.choice([1, 2, 2, 3, 4, 10 // (rules.players - 1)])
    return [highest, *pack], hand, rng.randint(1, 20 // rules.side_count)


def changed(layout: Layout, rng: random.Random) -> Layout:
    pack, hand, depth = [*layout[0]], *layout[1:]
    for _ in range(2):
        one, other = rng.randrange(1, len(pack)), rng.randrange(1, len(pack))
        pack[one], pack[other] = pack[other], pack[one]
    return pack, hand, max(1, depth + rng.choice([-1, 0, 0, 1]))


def compose(rules: Rules, layout: Layout) -> GameState:
    pack, hand, depth = layout
    cards = iter(pack)
    sizes = [hand, *[hand - 1] * (rules.players - 1), 0, *[depth] * (rules.side_count - 1)]
    places = [[card for _, card in zip(range(size), cards, strict=False)] for size in sizes]
    hands, piles = places[: rules.players], places[rules.players :]
    return cassino.position(hands, cards, rules, piles=piles, last_capturer=0)


def stealing_calls(state: GameState, rng: random.Random) -> Iterator[tuple[str, Call]]:
    moves, card = cassino.legal_moves(state), max(state.hands[0])
    yield "select", partial(cassino.select, state, card)
    for move in (moves[-1], moves.choice(rng)):
        yield "apply", partial(cassino.apply, state, move)
        for _ in range(5):
            swapped = rng.sample(list(state.loose), min(2, len(state.loose)))
            tried = Capture(move.card, move.targets ^ swapped)
            yield "in", lambda tried=tried: tried in cassino.legal_moves(state)


def seconds_for_len(state: GameState) -> float | None:
    """None if the table is past the limit."""
    with suppress(InvalidPositionError):
        return cold_seconds(lambda: len(cassino.legal_moves(state)))
    return None


def stealing() -> None:
    names = "len", "select", "apply", "in"
    print(f"{'Slowest, in ms of CPU':<24}{''.join(f'{name:>8}' for name in names)}  refused")
    for title, rules in STEALING_RULES.items():
        rng, timed, refused = random.Random(title), [], []
        for nth in range(STEALING_TABLES + CLIMBS):
            slowest = max(timed, key=lambda pair: pair[0], default=None)
            layout = (
                changed(slowest[1], rng) if nth >= STEALING_TABLES else random_layout(rules, rng)
            )
            if (seconds := seconds_for_len(state := compose(rules, layout))) is None:
                refused.append(len(state.loose))
            else:
                timed.append((seconds, layout))
        timed.sort(key=lambda pair: -pair[0])
        worst = dict.fromkeys(names, 0.0) | {"len": timed[0][0]}
        for _, layout in timed[:12:3]:
            for name, call in stealing_calls(compose(rules, layout), rng):
                worst[name] = max(worst[name], cold_seconds(call))
        smallest = f", from {min(refused)} loose cards" if refused else ""
        row = "".join(f"{1000 * seconds:>8.0f}" for seconds in worst.values())
        print(
            f"{title:<24}{row}  {len(refused)} of {STEALING_TABLES + CLIMBS}{smallest}", flush=True
        )


# One step of spelling a move for an adapter, its mask included.

LOOSEST = {"builds_in_sums": True, "raise_with_loose": True, "building": True}
SPELLING_RULES = {
    "Classic": CLASSIC,
    "Royal, loosest building": ROYAL.replace(**LOOSEST),
    "Nordic, loosest building": FINNISH.replace(**LOOSEST),
    "South African": SOUTH_AFRICAN,
}


def walk(state, rng):
    """Spell a move at random. Give the move, and the CPU seconds of each step."""
    start, spelling = time.process_time(), Spelling(state)
    seconds = [time.process_time() - start]
    while spelling.move is None:
        # Low items leave the most to ask about, so they are favoured.
        action = rng.choice(spelling.legal_actions[: 3 if len(spelling.actions) > 1 else None])
        start, spelling = time.process_time(), spelling.then(action)
        seconds.append(time.process_time() - start)
    return spelling.move, seconds


def ordinary_steps(rules, seed):
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        move, seconds = walk(state, rng)
        state = cassino.apply(state, move)
        yield from seconds


def crowded_steps(rules, seed):
    """Walks from the 20th play on, in a deal of trails that ends in a round of builds."""
    state, rng = cassino.new_game(rules, seed=seed), random.Random(seed)
    while not state.deal_over:
        if len(state.log) >= 20:
            yield from walk(state, rng)[1]
        liked = cassino.legal_moves(state, kind=Trail if state.stock else Build)
        state = cassino.apply(state, next(iter(liked or cassino.legal_moves(state))))


def steps_beside_piles(rules, seed):
    """Walks on a composed table of most of the pack, but for those past the limit on counting."""
    rng = random.Random(seed)
    state = compose(rules, random_layout(rules, rng))
    for _ in range(3):
        with suppress(InvalidPositionError):
            yield from walk(state, rng)[1]


def report_steps(name, rules, tables, steps, seeds):
    taken = [1000 * seconds for seed in range(seeds) for seconds in steps(rules, seed)]
    print(f"| {name} | {tables} | {len(taken)} | {fmean(taken):.2f} | {max(taken):.0f} |")


def spelling():
    print("| Rules | Tables | Steps | Mean ms | Worst ms |\n|---|---|---|---|---|")
    for name, rules in SPELLING_RULES.items():
        report_steps(name, rules, "random play", ordinary_steps, 50)
        report_steps(name, rules, "crowded", crowded_steps, 8)
    for name, rules in (
        ("South African", SOUTH_AFRICAN),
        ("Royal, with stealing", ROYAL.replace(stealing=True)),
    ):
        report_steps(name, rules, "crowded, beside deep piles", steps_beside_piles, 12)


# This samples the resident size: `ru_maxrss` would start from the parent's peak, and hide growth.
LONG_RUN = """
import random, sys, psutil
from cassino import PRESETS, apply, legal_moves, new_game

rng, process = random.Random(0), psutil.Process()
start = peak = process.memory_info().rss
for deal in range(1, 41_668):
    state = new_game(PRESETS[sys.argv[1]], seed=deal)
    while not state.deal_over:
        state = apply(state, rng.choice(list(legal_moves(state))))
    peak = max(peak, process.memory_info().rss)
    if deal % 10_416 == 0:
        print(f"{(peak - start) / 1e6:9.1f}", end="")
"""


def memory() -> None:
    print("Growth of peak memory in MB, after 0.5, 1, 1.5 and 2 million random plies")
    for preset in ("classic", "royal"):
        growth = subprocess.check_output([sys.executable, "-c", LONG_RUN, preset], text=True)
        print(f"{preset.upper():<10}{growth}")


PARTS = {part.__name__: part for part in (crowded, take_all, stealing, spelling, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for part in parts:
        gc.collect()
        gc.freeze()  # or a collection of all that was made before lands in some call's time
        print()
        PARTS[part]()


if __name__ == "__main__":
    main()
