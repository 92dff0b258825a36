"""The slowest single calls, over a search of tables from small to full."""

import gc
import random
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import cassino
from cassino import CLASSIC, DECK, Build, Capture, CardSet, CardValues, GameState, legal_moves

from .caches import forget_everything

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

Call = Callable[[], object]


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


def cold_seconds(call: Call) -> float:
    forget_everything()
    start = time.process_time()
    call()
    return time.process_time() - start


def report() -> None:
    gc.collect()
    gc.freeze()  # or a collection of this benchmark's own imports lands in some call's time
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
