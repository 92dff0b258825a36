"""A dealt game as text. docs/records.md is the specification."""

from collections.abc import Iterator

from ..._engine.replaying import replay
from ..._engine.shuffling import shuffled_deck
from ..._engine.state import GameState
from ..._model.errors import InvalidPositionError
from ..._model.rules import HAND_SIZE
from ..limits import refuse_overlong
from .rules import write_rules

VERSION = 1


def write_record(state: GameState) -> str:
    """Write a whole game, finished or not, as text that a person can read.

    A record shows every hidden card, and its seed the deals to come.

    :param state: A state that comes from :func:`new_game`, directly or by being saved and read.
    :returns: Lines of ASCII, which :func:`read_record` reads in every later release.
    :raises InvalidPositionError: If the state was composed or sampled, or has over 1000 deals.

    >>> print(write_record(apply(new_game(seed=1, deck=DECK), Trail("AS"))))
    Cassino record 1
    Rules: classic
    Seed: 1
    <BLANKLINE>
    Deal 1
    Deck: AC AD AH AS 2C ...
    Table: 3C 3D 3H 3S
    Hands: AC AD AH AS / 2C 2D 2H 2S
    Seat 0: AS
    <BLANKLINE>
    End: 1 play
    """
    states = replay(state)
    if not state._origin.dealt:
        raise InvalidPositionError(
            "This game was composed or sampled, so it has no record. Save it with to_dict."
        )
    refuse_overlong(state)
    lines = [f"Cassino record {VERSION}", f"Rules: {write_rules(state.rules)}"]
    lines.append(f"Seed: {state._origin.seed}")
    plays = 0
    for now in states:
        if now.log:
            plays += 1
            lines.append(str(now.log[-1]))
        else:
            lines += _deal_lines(now)
        if now.deal_over:
            lines.append(f"Score: {' / '.join(map(str, now.scores))}")
        elif _just_dealt(now):
            lines.append(f"Hands: {' / '.join(map(str, now.hands))}")
    return "\n".join([*lines, "", f"End: {plays} play{'s' * (plays != 1)}", ""])


def _deal_lines(state: GameState) -> Iterator[str]:
    seed, deck = state._origin.seed, state._origin.decks[-1]
    assert deck is not None
    from_seed = deck == shuffled_deck(seed, state.deal_number)
    yield f"\nDeal {state.deal_number}{' from seed' * from_seed}"
    for half in (deck[:26], deck[26:]):
        yield f"Deck: {' '.join(map(str, half))}"
    yield f"Table: {state.loose}"


def _just_dealt(state: GameState) -> bool:
    if state.rules.draw:
        return not state.log
    return all(len(hand) == HAND_SIZE for hand in state.hands)
