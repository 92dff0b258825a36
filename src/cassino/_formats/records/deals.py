"""Reading one deal: finding its cards, making its plays, and checking all else that it says."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import takewhile
from operator import or_

from ..._engine.check import board_after
from ..._engine.play import apply
from ..._engine.provenance import DealDeck, Provenance, Sighting, reconstruct_deck
from ..._engine.setup import checked_setup, composed_state, new_game, next_deal, open_composed
from ..._engine.shuffle import as_seed
from ..._engine.state import GameState
from ..._engine.typed_moves import held, play_typed
from ..._model.board import Board
from ..._model.cards import BIT_OF, Card, Mask, cards_in, mask_of, plain, quote
from ..._model.errors import NotationError
from ..._model.rules import Rules
from ..._rules.dealing import receivers, refuse_outside_pack
from .header import DEAL_TITLE, Header
from .lexer import (
    COMPOSING,
    GUESSES,
    HEADING,
    OTHER,
    PLACES,
    Line,
    LinesByKey,
    distinct_cards,
    numbers_in,
    read_entry,
    read_hands,
    read_numbers,
    tidy,
)
from .play_line import Names, TypedPlay, check_numbers, check_ranks, play_in, read_play
from .position_line import read_setup

Comments = dict[tuple[int, int], list[str]]  # the lines of each comment, by (deal, play)
Step = tuple[Line, TypedPlay | None]  # a line of a deal, with its play if it is one


def read_deal(
    header: Header, before: GameState | None, lines: list[Line], earlier: int, comments: Comments
) -> GameState:
    """Play one deal's lines, and return the state after the last. Its comments go in `comments`.

    `before` is the end of the previous deal, and `earlier` the number of plays up to then.
    """
    title, number = lines[0], before.deal_number + 1 if before else 1
    found = re.fullmatch(DEAL_TITLE, title.text)
    if not found or {*numbers_in(title.text)} - {number} or (before and found[2] == "COMPOSED"):
        raise title.error(f"Expected 'Deal {number}'.")
    steps = [*_steps(header, lines[1:])]
    opening = [line for line, _ in takewhile(lambda step: not step[1], steps)]
    later = steps[len(opening) :]
    # "Guessed deck" is read as "Deck", and so on. `_with_marks` marks the guesses at the end.
    facts = [line._replace(key=line.key.removeprefix("GUESSED ")) for line in opening]

    plays = [(line, play) for line, play in later if play]
    # Before version 5 the plays' numbers were not checked. With a deck they still need not be.
    if header.version > 4 or all(line.key != "DECK" for line in facts):
        check_numbers(plays)
    if header.version > 3:
        check_ranks(plays, earlier, header.rules.players)
    with title.blamed():
        if found[2] == "COMPOSED":
            state = _composed(header, facts, later, {line.key for line in opening})
            done = {"MADE UP", "TABLE", *COMPOSING}
        else:
            state, done = _dealt(header, before, facts, later, found[2]), {"MADE UP", "DECK"}

    for line, play in [*((line, None) for line in facts if line.key not in done), *later]:
        with line.blamed():
            if play:
                state = _played(state, play, header)
            elif line.key == "COMMENT":
                comments.setdefault((number, state._board.plays_made), []).append(_comment(line))
            else:
                _check(state, line, header)
    # Notes that just stop have more likely lost their last plays than been left unfinished.
    last = next((n.key for n, _ in reversed(later) if n.key in (OTHER, "HANDS")), "HANDS")
    if last != "HANDS" and not state.deal_over and _holds_unnoted_cards(state):
        raise lines[-1].error(
            f"{stops(state)}. If it was left unfinished, add a line with the cards still held, "
            f"and ? for those unknown: 'Hands: {' / '.join('?' * state.rules.players)}'."
        )
    return _with_marks(state, opening)


def stops(state: GameState) -> str:
    """The start of a message about a deal that is not finished."""
    opening = state._board.opening
    plays = sum(opening.hand_sizes) + opening.stock_size
    return f"Deal {state.deal_number} stops after {len(state.log)} of {plays} plays"


def _steps(header: Header, lines: list[Line]) -> Iterator[Step]:
    """The lines that count in the record's version, with their plays read."""
    names, version = header.names, header.version
    for line in (_by_name(n, names) if n.key == "DEALER" else n for n in lines):
        if version < 4 and line.text.startswith("#") and line.key == OTHER:
            if play_in(line._replace(text=line.text[1:]), names, version):
                raise line.error(
                    f"{quote(line.typed.strip())} is a remark to release 1.2.0, and a play to "
                    "2.0.0. For a remark put a space after the #, and for a play delete the #."
                )
        elif line.key == OTHER:
            with line.blamed():
                typed = read_play(line, names, version)
            yield line, typed
        elif line.key != HEADING or version > 3:  # earlier versions did not check headings
            yield line, None


def _by_name(line: Line, names: Names) -> Line:
    """The Dealer line, turned into a play if a player is called Dealer and it names no seat."""
    is_play = line.key in map(tidy, names) and "SEAT" not in line.text
    return line._replace(key=OTHER, text=tidy(line.typed)) if is_play else line


def _dealt(
    header: Header, before: GameState | None, opening: list[Line], later: list[Step], kind: str
) -> GameState:
    """The state before the first play, from a deck, from the seed or from the plays."""
    lines = [*opening, *(line for line, _ in later)]
    if before:
        dealers = (line.read(header.read_seat) for line in opening if line.key == "DEALER")
        deal = partial(next_deal, before, dealer=next(dealers, None))
    else:
        deal = partial(new_game, header.rules, seed=header.chance, dealer=header.dealer)
        deal = partial(deal, scores=header.scores, carried=header.carried)
    by_seed, table = deal(), next((line for line in lines if line.key == "TABLE"), None)
    if deck := [line for line in lines if line.key == "DECK"]:
        cards = [card for line in deck for card in line.read(distinct_cards)]
        state = deck[0].read(lambda _: deal(deck=cards))
        if header.seed is not None and kind == "FROM SEED" and state != by_seed:
            raise NotationError(
                "The seed does not give this deck, so one of them has been changed. "
                "If that was meant, delete 'from seed'."
            )
        return state
    if header.seed is not None and (kind == "FROM SEED" or not table):
        return by_seed
    if header.rules.table_size and not table:
        raise NotationError("A deal needs a Table line or a Deck line, unless there is a Seed.")
    board = by_seed._board
    loose = table.read(partial(_opening_table, board.rules)) if table else 0
    board = Board.at(board.opening._replace(loose=loose), board.rules, board.earlier_deals)
    noted = _deck_from_notes(header, board, table.place if table else "", opening, later)
    return deal(deck=noted.cards)._with_deck(noted)


def _opening_table(rules: Rules, text: str) -> Mask:
    loose = mask_of(distinct_cards(text))
    refuse_outside_pack(rules, loose)
    if (count := loose.bit_count()) != rules.table_size:
        raise NotationError(f"A deal starts with {rules.table_size} table cards, not {count}.")
    return loose


def _composed(header: Header, opening: list[Line], later: list[Step], keys: set[str]) -> GameState:
    """The state before the first play of a puzzle. `keys` are the keywords as they were typed."""
    given = LinesByKey(line for line in opening if line.key in ("TABLE", "HANDS", *COMPOSING))
    # Version 4 could not mark the rest as a guess, but gave it no line where cards were guessed.
    was_guess = header.version < 5 and "REST" not in keys and not keys.isdisjoint(GUESSES)
    setup = read_setup(header, given)._replace(rest_made_up="GUESSED REST" in keys or was_guess)
    provenance = Provenance(as_seed(header.chance), has_given_seed=header.chance is not None)
    if not setup.to_draw:
        return composed_state(setup, provenance)
    if setup.stock and later:
        raise NotationError("Name every card of every hand, or give the Stock as a number.")
    board, _ = checked_setup(setup)
    deck = _deck_from_notes(
        header, board, "the position", opening, later, setup.out_of_play, setup.stock
    )
    return open_composed(board, deck, provenance)


def _deck_from_notes(
    header: Header,
    board: Board,
    opened_in: str,
    opening: list[Line],
    later: list[Step],
    out_of_play: Mask = 0,
    stock: Sequence[Card] = (),
) -> DealDeck:
    """A deck that fits the plays and the hands. `stock` is what is left after the last play."""
    rules, plays = board.rules, 0
    seen: dict[tuple[int, int], Mask] = {}  # by the plays made, and the seat
    had, counts = [*board.opening.hand_sizes], [0] * rules.players
    # Where each card was last named, and with which seat if it was still in a hand.
    named: dict[Card, tuple[str, int | None]]
    named = dict.fromkeys([*cards_in(board.face_up), *stock], (opened_in, None))

    # Note that the seat has had this card, or raise if that is impossible.
    def give(seat: int, card: Card) -> None:
        if BIT_OF[card.index] & out_of_play:
            raise NotationError(f"Seat {seat} cannot hold {card}: the Rest line has it.")
        if card not in named:
            refuse_outside_pack(rules, BIT_OF[card.index])
            counts[seat] += 1
            if counts[seat] > had[seat]:
                why = f"it has had {had[seat]} cards, and others are named"
                raise NotationError(f"Seat {seat} cannot hold {card}: {why}.")
        elif named[card][1] != seat:
            place, holder = named[card]
            where = "on the table or played" if holder is None else f"with seat {holder}"
            raise NotationError(f"Seat {seat} cannot hold {card}: {place} has it {where}.")

    for line, play in [*((line, None) for line in opening), *later]:
        with line.blamed():
            if play:
                typed = play.move_at(board, header.names)
                card = typed.own_card()
                if board.ending is None:
                    give(board.to_move, card)
                named[card], plays = (line.place, None), plays + 1
                for seat in receivers(board):
                    had[seat] += 1
                make = partial(board_after, board, hand=None)
                _, board = play_typed(typed, board, BIT_OF[card.index], make)
            elif line.key == "HANDS":
                for seat, (cards, _) in enumerate(read_hands(line.text, rules.players)):
                    for card in cards:
                        give(seat, card)
                        named[card] = line.place, seat
                    seen[plays, seat] = seen.get((plays, seat), 0) | mask_of(cards)
    sightings = [Sighting(*when, cards) for when, cards in seen.items()]
    return filled(board, sightings, board.face_down ^ out_of_play, header.chance, stock)


def filled(
    last: Board,
    sightings: Sequence[Sighting],
    hidden: Mask,
    seed: int | None,
    stock: Sequence[Card],
) -> DealDeck:
    """A deck that fits the plays and sightings. The seed, or else 0, places the unnamed cards."""
    unseen = hidden & ~_sighted(sightings) & ~mask_of(stock)
    return reconstruct_deck(last, sightings, stock, unseen, seed or 0)


def _sighted(sightings: Iterable[Sighting]) -> Mask:
    return reduce(or_, (sighting.cards for sighting in sightings), 0)


def _holds_unnoted_cards(state: GameState) -> bool:
    """Whether the deal came from notes, and a hand has a card that no Hands line names."""
    notes = state._decks()[-1].notes
    return notes is not None and bool(sum(state._hands) & ~_sighted(notes.sightings))


def _played(state: GameState, play: TypedPlay, header: Header) -> GameState:
    typed = play.move_at(state._board, header.names)
    _, after = play_typed(typed, state._board, held(typed, state), partial(apply, state))
    if play.sweep and after.sweeps == state.sweeps:
        raise NotationError("This play is marked as a sweep, but it is none.")
    return after


def _comment(line: Line) -> str:
    name, text, _ = read_entry(line.typed)
    if not plain(name).endswith("COMMENT"):
        raise NotationError("Write a colon right after 'Comment'.")
    return text


def _check(state: GameState, line: Line, header: Header) -> None:
    """Check a line that is not a play against the state. Raises if it is untrue or misplaced."""
    made = state._board.plays_made
    if line.key == "HANDS":
        _check_hands(state, line.text)
    elif line.key == HEADING:
        _check_heading(state, tidy(line.typed), made)
    elif line.key == "SCORE":
        if read_numbers(line.text, len(state.scores)) != state.scores:
            hint = " Points from before the game go above 'Deal 1'."
            raise NotationError(
                f"The score of the game is {' / '.join(map(str, state.scores))}, "
                f"not {quote(line.text)}." + hint * (state.deal_number == 1 and not made)
            )
    elif line.key == "DEALER":
        if header.read_seat(line.text) != state.dealer:
            raise NotationError(
                f"Seat {state.dealer} deals here. Name the first dealer before 'Deal 1', "
                "and a later one between the Deal line and its first play."
            )
    elif line.key != "TABLE" or made:
        raise NotationError(f"A {line.name} line belongs {PLACES.get(line.key, 'at the top')}.")
    elif state._board.loose != mask_of(distinct_cards(line.text)):
        raise NotationError(f"The table of this deal is {state.loose or 'empty'}.")


def _check_hands(state: GameState, text: str) -> None:
    for seat, (cards, whole) in enumerate(read_hands(text, state.rules.players)):
        hand = state._hands[seat]
        if whole and len(cards) != (size := hand.bit_count()):
            raise NotationError(f"Seat {seat} has a hand of {size} here, not of {len(cards)}.")
        if strays := mask_of(cards) & ~hand:
            raise NotationError(f"Seat {seat} does not hold {cards_in(strays)} here.")


def _check_heading(state: GameState, words: str, made: int) -> None:
    """Refuse a heading whose number is not that of the round, the deal or the turn."""
    now, count, deal = state.round_number, state.round_count, state.deal_number
    true = [1, deal + 1] if state.deal_over else [now, deal, made // state.rules.players + 1]
    if numbers_in(words) not in ([], [now, count], *([number] for number in true)):
        raise NotationError(
            f"This is round {now} of {count} in deal {deal}, so {quote(words)} does not fit. "
            "Is a play missing? If it is only a remark, put '# ' before it."
        )


def _with_marks(state: GameState, opening: list[Line]) -> GameState:
    """The state with the cards of the 'Made up' lines marked, each until its play."""
    marks = [line for line in opening if line.key == "MADE UP"]
    guesses = [line for line in opening if line.key in GUESSES]
    if not (marks or guesses):
        return state
    deck, boards = state._decks()[-1], state._board.chain()
    if deck.notes or not (marks and guesses):
        raise [*marks, *guesses][0].error(
            "A guess names all of its cards, and 'Made up' lines say which of them are guessed."
        )
    for line in marks:
        found = re.fullmatch("(.+) UNTIL PLAY ([0-9]{1,2})", line.text)
        if not (found and 1 <= int(found[2]) <= len(boards)):
            raise line.error(f"Expected cards, and then 'until play' with 1 to {len(boards)}.")
        with line.blamed():
            cards, until = mask_of(distinct_cards(found[1])), int(found[2])
        if strays := cards & ~deck.hidden_at(boards[until - 1]):
            raise line.error(f"{cards_in(strays)} cannot be in a hand or the stock until then.")
        deck = deck.marking(cards, until - 1)
    return state._with_deck(deck)
