"""Is this move legal, and if not, why not?"""

from .._model.arguments import wrong_type
from .._model.builds import TableBuild
from .._model.cards import DECK, Card
from .._model.cardset import BIT_OF, RANK_MATES, CardSet, Mask, cards_in
from .._model.errors import IllegalMoveError
from .._model.faces import face_counts
from .._model.moves import Build, Capture, Move, Trail
from .._model.rules import Rules
from .._model.situation import Situation, as_situation
from .._model.state import GameState
from .._model.values import HIGHEST_VALUE, VALUATIONS, Valuation
from .._model.view import PlayerView
from . import refusals
from .duty import owned_values, unanswered
from .sums import RANK_OF, Item, split


def check_move(state: GameState | PlayerView, move: Move) -> None:
    """Raise what :func:`apply` would, without playing the move.

    :param state: A state or a view.
    :param move: The move.
    :raises IllegalMoveError: If the move is not legal.

    >>> check_move(position(["9H 5H", "9S 2C"], "4C"), Capture("9H", "4C"))
    Traceback (most recent call last):
    cassino.IllegalMoveError: 4C cannot be split into groups that each add up to 9.
    """
    checked_groups(as_situation(state), move)


def groups(state: GameState | PlayerView, move: Move) -> tuple[CardSet, ...]:
    """Show one way in which a legal move's cards split into groups.

    :param state: A state or a view.
    :param move: A legal move.
    :returns: The groups of its targets and, in a build, of the played card. A trail has none.
    :raises IllegalMoveError: If the move is not legal.

    >>> groups(position(["9H", "2C"], "4C 5D 9S"), Capture("9H", "4C 5D 9S"))
    (CardSet('9S'), CardSet('4C 5D'))
    """
    return tuple(map(cards_in, checked_groups(as_situation(state), move)))


def is_legal(state: Situation, move: Move) -> bool:
    try:
        checked_groups(state, move)
    except IllegalMoveError:
        return False
    return True


def checked_groups(state: Situation, move: Move) -> tuple[Mask, ...]:
    """The groups of a legal move. Every refusal of a move starts here."""
    if not isinstance(move, (Trail, Capture, Build)):
        raise wrong_type("move", "a Trail, a Capture or a Build", move)
    seat, builds = state._to_move, state._builds
    hand, played = state._hands[seat], BIT_OF[move.card._index]
    if not hand & played:
        raise refusals.cannot_play(state, move.card)

    if isinstance(move, Trail):
        if builds and (owned := owned_values(builds, seat)):
            raise refusals.owner_cannot_trail(min(owned))
        return ()

    rules = state._standing.rules
    valuation = VALUATIONS[rules.values]
    targets = move.targets._mask
    if isinstance(move, Capture):
        taken = _builds_among(state, targets)
        if played & valuation.faces:
            return _check_face_capture(rules, move.card, targets, state._loose)
        laid = _check_capture(rules, valuation, move.card, targets & state._loose, taken)
        announced = 0
    else:
        if not rules.building:
            raise refusals.building_off()
        laid = _check_build(state, valuation, move, _builds_among(state, targets))
        announced = move.value
        if not (hand ^ played) & valuation.takers[announced]:
            was_owned = announced in owned_values(builds, seat)
            raise refusals.duty(valuation, announced, new=not was_owned)

    if builds and (owned := owned_values(builds, seat, gone=targets)):
        if lacking := unanswered(valuation, hand ^ played, owned):
            raise refusals.duty(valuation, lacking, new=False)
        if announced and unanswered(valuation, hand ^ played, owned | {announced}):
            raise refusals.ace_already_needed(announced)
    return laid


def _builds_among(state: Situation, targets: Mask) -> list[TableBuild]:
    """The builds among the targets, which must all be on the table and hold only whole builds."""
    if not targets:
        raise refusals.no_targets()
    touched = []
    if strays := targets & ~state._loose:
        for build in state._builds:
            if build._cards & targets:
                touched.append(build)
                strays &= ~build._cards
        if strays:
            raise refusals.not_on_table(strays)
        for build in touched:
            if build._cards & ~targets:
                raise refusals.part_of_build(build)
    return touched


def _check_face_capture(rules: Rules, card: Card, targets: Mask, loose: Mask) -> tuple[Mask, ...]:
    alike = loose & RANK_MATES[card._index]
    if targets & ~alike:
        raise refusals.face_mismatch(card)
    if targets.bit_count() not in face_counts(rules.faces, alike.bit_count()):
        raise refusals.face_count(rules, card)
    if targets.bit_count() == 1:
        return (targets,)
    return tuple(1 << face._index for face in cards_in(targets))


def _check_capture(
    rules: Rules, valuation: Valuation, card: Card, loose: Mask, builds: list[TableBuild]
) -> tuple[Mask, ...]:
    if faces := loose & valuation.faces:
        raise refusals.face_mismatch(DECK[faces.bit_length() - 1])
    # A Royal ace takes at 14 whatever it could take at 1, but for a build of 1.
    values = valuation.capture[card._index]
    value = values[0] if builds and builds[0].value == values[0] else values[-1]

    whole: tuple[Mask, ...] = ()
    summed: list[Item] = []
    for build in builds:
        if build.value == value:
            whole += build._groups
        elif rules.builds_in_sums and not build.is_multiple and build.value < value:
            summed.append((build.value, build._cards))
        else:
            raise refusals.wrong_capture_value(rules, build, card, value)
    rest = split(loose, summed, value, value == valuation.lone_ace)
    if rest is None:
        raise refusals.does_not_add_up(loose + sum(cards for _, cards in summed), value)
    return whole + rest


def _check_build(
    state: Situation, valuation: Valuation, move: Build, builds: list[TableBuild]
) -> tuple[Mask, ...]:
    rules, value = state._standing.rules, move.value
    played, loose = BIT_OF[move.card._index], move.targets._mask & state._loose
    if faces := (played | loose) & valuation.faces:
        raise refusals.face_in_build(DECK[faces.bit_length() - 1])
    if not (0 < value <= HIGHEST_VALUE and valuation.takers[value]):
        raise refusals.impossible_value(value)

    joined: tuple[Mask, ...] = ()
    raised = None
    for build in builds:
        if build.value == value:
            joined += build._groups
        elif build.value > value:
            raise refusals.lowers_build(build, value)
        elif raised is None:
            raised = build
        else:
            raise refusals.raises_several_builds()

    worth = RANK_OF[move.card._index]
    if raised is not None:
        worth += raised.value
        played |= raised._cards
        if raised.is_multiple:
            raise refusals.raises_multiple_build(raised)
        if raised.owner == state._to_move and not rules.raise_own_build:
            raise refusals.raises_own_build()

    new = split(loose, [(worth, played)], value, value == valuation.lone_ace)
    if new is None:
        if raised is not None and worth != value and not (rules.raise_with_loose and loose):
            raise refusals.raises_to_other_value(raised, move.card, worth, value)
        raise refusals.does_not_add_up(loose | played, value)
    if raised is not None and worth != value and not rules.raise_with_loose:
        raise refusals.raises_with_loose()
    if rules.merge_equal_builds and any(
        build.value == value and build not in builds for build in state._builds
    ):
        raise refusals.must_merge(value)
    if len(new) > 1:
        new = tuple(sorted(new, key=lambda group: bool(group & played)))  # the card goes on top
    return joined + new
