"""Going through a dealt game again."""

from collections.abc import Iterator

from .._engine.dealing import new_game, next_deal
from .._engine.playing import apply
from .._model.arguments import instance
from .._model.cards import Card
from .._model.errors import InvalidPositionError
from .._model.state import GameState


def replay(state: GameState) -> Iterator[GameState]:
    """Go through every state of a game, from the first to this one.

    :param state: A state that comes from :func:`new_game`, directly or by being saved and read.
    :returns: The states in order: each deal's before its first play, and then after each play.
    :raises InvalidPositionError: If the state was composed or sampled, and so never dealt.

    >>> state = apply(new_game(deck=DECK), Trail("AS"))
    >>> [len(earlier.loose) for earlier in replay(state)]
    [4, 5]
    """
    decks = instance(state, GameState, "state")._origin.decks
    if decks is None:
        raise InvalidPositionError(
            "This game was composed or sampled, not dealt, so it has no record and cannot be "
            "replayed. Save it with to_dict."
        )
    return _states(state, decks)


def _states(last: GameState, decks: tuple[tuple[Card, ...], ...]) -> Iterator[GameState]:
    logs = [deal.log for deal in last.deals] + ([] if last.deal_over else [last.log])
    state = new_game(last.rules, seed=last._origin.seed, deck=decks[0])
    for deck, log in zip(decks, logs, strict=True):
        if state.deal_over:
            state = next_deal(state, deck=deck)
        yield state
        for play in log:
            state = apply(state, play.move)
            yield state
