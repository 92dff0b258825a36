"""What a record tells of each deal's hidden cards: its deck, the notes of it, or a marked guess."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..._engine.provenance import DealDeck, Sighting
from ..._engine.replay import replay
from ..._engine.shuffle import shuffled_deck
from ..._engine.state import GameState, Position
from ..._model.board import Board
from ..._model.cards import Card, Mask, cards_in, mask_of
from ..._rules.dealing import deal_out, hand_sizes
from .guesses import mark_lines
from .notes import filled
from .openings import as_lines, hands_text, is_composed, listed, public_entries, size_entries


class Account(NamedTuple):
    kind: str  # what follows the deal's number
    opening: list[str]
    hands: dict[int, str]  # lines, by the number of plays made


def accounts_of(game: Position) -> Iterator[Account]:
    *earlier, last = game._board.deal_ends()
    if not isinstance(game, GameState):
        yield from (_of_notes(end, (), 0) for end in earlier)
        held = [Sighting(last.plays_made, seat, hand) for seat, hand in enumerate(game._hands)]
        yield _of_notes(last, held if last.cards_in_hands else (), game._hidden())
        return
    seed, deals = game._given_seed(), groupby(replay(game), lambda state: state.deal_number)
    for end, source, (_, states) in zip([*earlier, last], game._decks(), deals, strict=True):
        hidden = game._hidden() if end is last else 0
        yield _as_noted(end, source, hidden, seed) or _of_deck([*states], source, seed)


def _as_noted(end: Board, source: DealDeck, hidden: Mask, seed: int | None) -> Account | None:
    """Unless play has gone on from the notes, or reading them would guess otherwise."""
    if source.notes and source.notes.plays == end.plays_made:
        sightings, (_, whole_stock) = source.notes.sightings, deal_out(end.opening, source.cards)
        # Notes without plays may have named the stock.
        for stock in [()] if end.plays_made else [(), whole_stock]:
            if filled(end, sightings, hidden, seed, stock) == source:
                return _of_notes(end, sightings, hidden, stock)
    return None


def _of_notes(
    end: Board, sightings: Iterable[Sighting], hidden: Mask, stock: Sequence[Card] = ()
) -> Account:
    seen: dict[int, list[Mask]] = {}
    for plays, seat, cards in sightings:
        seen.setdefault(plays, [0] * end.rules.players)[seat] |= cards
    boards = end.chain()
    hands = {made: _hands_line(known, boards[made]) for made, known in seen.items()}
    if not is_composed(end):
        return Account("", [f"Table: {listed(cards_in(end.opening.loose))}"], hands)
    entries = public_entries(end.opening) | size_entries(end.opening, end.face_down ^ hidden, stock)
    return Account(" composed", as_lines(entries), hands)


def _of_deck(states: Sequence[GameState], source: DealDeck, seed: int | None) -> Account:
    first, deck, marks = states[0], source.cards, [*mark_lines(source)]
    hands = {
        made: _hands_line((hand & ~source.made_up_after(made) for hand in now._hands), now._board)
        for made, now in enumerate(states)
        if not made or _is_new_round(now)
    }
    if is_composed(first._board):
        entries, guessed = public_entries(first._board.opening), source.made_up_after(0)
        if first.stock:
            key = "Guessed stock" if guessed & mask_of(first.stock) else "Stock"
            entries[key] = listed(first.stock)
        if guessed & sum(first._hands):
            entries["Guessed hands"] = hands_text(first._hands, hand_sizes(first._board))
            del hands[0]
        return Account(" composed", [*as_lines(entries), *marks], hands)
    key, half = "Guessed deck" if marks else "Deck", len(deck) // 2
    lines = [f"{key}: {listed(cards)}" for cards in (deck[:half], deck[half:])]
    from_seed = seed is not None and deck == shuffled_deck(
        seed, first.deal_number, first.rules.pack
    )
    return Account(
        " from seed" * from_seed, [*lines, *marks, f"Table: {listed(first.loose)}"], hands
    )


def _hands_line(known: Iterable[Mask], board: Board) -> str:
    return f"Hands: {hands_text(known, hand_sizes(board))}"


def _is_new_round(state: GameState) -> bool:
    rules, board = state.rules, state._board
    was_dealt = board.previous is not None and board.previous.stock_size > board.stock_size
    is_full = {*map(len, state.hands)} == {rules.hand_size}
    return not (rules.draw or state.deal_over) and (was_dealt or is_full)
