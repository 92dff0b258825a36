"""The words in which a move is refused. None of them may give away a hidden card."""

from .._model.builds import TableBuild
from .._model.cards import Card
from .._model.cardset import Mask, cards_in, rank_mask
from .._model.errors import IllegalMoveError, Reason
from .._model.faces import FACE_COUNT_WORDS
from .._model.rules import Rules
from .._model.situation import Situation
from .._model.values import Valuation

_TAKER_NAMES = {
    1: "an ace",
    8: "an 8",
    11: "a jack",
    12: "a queen",
    13: "a king",
    14: "an ace",
    15: "the two of spades",
    16: "the ten of diamonds",
}


def game_over() -> IllegalMoveError:
    return IllegalMoveError("The game is over.", Reason.GAME_OVER)


def deal_not_over() -> IllegalMoveError:
    return IllegalMoveError("This deal still has cards to be played.", Reason.DEAL_NOT_OVER)


def cannot_play(state: Situation, card: Card) -> IllegalMoveError:
    if state.game_over:
        return game_over()
    if state.deal_over:
        return IllegalMoveError("The deal is over. Start the next one.", Reason.DEAL_OVER)
    if not state._hands[state.to_move]:
        return IllegalMoveError("It is not your turn.", Reason.NOT_YOUR_TURN)
    return IllegalMoveError(f"You do not hold {card}.", Reason.NOT_IN_HAND)


def no_such_rank_in_hand(letter: str) -> IllegalMoveError:
    return IllegalMoveError(f"You hold no {letter.replace('T', '10')}.", Reason.NOT_IN_HAND)


def too_few_of_rank(letter: str, count: int) -> IllegalMoveError:
    message = f"There is no {'further ' if count else ''}{letter.replace('T', '10')} on the table."
    return IllegalMoveError(message, Reason.NOT_ON_TABLE)


def owner_cannot_trail(value: int) -> IllegalMoveError:
    message = f"You cannot trail while you own a build of {value}."
    return IllegalMoveError(message, Reason.OWNER_CANNOT_TRAIL)


def trail_with_targets() -> IllegalMoveError:
    message = "A trail touches no table cards. Deselect them to trail."
    return IllegalMoveError(message, Reason.TRAIL_WITH_TARGETS)


def no_targets() -> IllegalMoveError:
    return IllegalMoveError("Choose at least one card on the table.", Reason.NO_TARGETS)


def not_on_table(cards: Mask) -> IllegalMoveError:
    verb = "is" if cards.bit_count() == 1 else "are"
    return IllegalMoveError(f"{cards_in(cards)} {verb} not on the table.", Reason.NOT_ON_TABLE)


def part_of_build(build: TableBuild) -> IllegalMoveError:
    message = f"The build of {build.value} stays whole: use all of {build.cards}, or none."
    return IllegalMoveError(message, Reason.PART_OF_BUILD)


def face_mismatch(face: Card) -> IllegalMoveError:
    rank = face.rank.name.lower()
    message = f"A {rank} has no value: it only takes, and is only taken by, another {rank}."
    return IllegalMoveError(message, Reason.FACE_MISMATCH)


def face_count(rules: Rules, face: Card) -> IllegalMoveError:
    message = f"A {face.rank.name.lower()} takes {FACE_COUNT_WORDS[rules.faces]} of its rank."
    return IllegalMoveError(message, Reason.FACE_COUNT)


def wrong_capture_value(
    rules: Rules, build: TableBuild, card: Card, value: int
) -> IllegalMoveError:
    if build.value in rules.capture_values(card):
        message = f"{card} has one value in a move: it cannot be both {value} and {build.value}."
    else:
        message = f"{card} captures as {value}, so it cannot take the build of {build.value}."
        if build.value < value:
            which = "A multiple build" if rules.builds_in_sums else "A build"
            message += f" {which} is never part of a sum."
    return IllegalMoveError(message, Reason.WRONG_BUILD_VALUE)


def does_not_add_up(cards: Mask, value: int) -> IllegalMoveError:
    message = f"{cards_in(cards)} cannot be split into groups that each add up to {value}."
    return IllegalMoveError(message, Reason.DOES_NOT_ADD_UP)


def makes_no_build(cards: Mask) -> IllegalMoveError:
    message = f"{cards_in(cards)} cannot be split into groups of any value that can be built."
    return IllegalMoveError(message, Reason.DOES_NOT_ADD_UP)


def building_off() -> IllegalMoveError:
    return IllegalMoveError("There are no builds in this game.", Reason.BUILDING_OFF)


def face_in_build(face: Card) -> IllegalMoveError:
    message = f"A {face.rank.name.lower()} has no value, so it cannot be part of a build."
    return IllegalMoveError(message, Reason.FACE_IN_BUILD)


def impossible_value(value: int) -> IllegalMoveError:
    message = f"No card in this game could capture a build of {value}."
    return IllegalMoveError(message, Reason.IMPOSSIBLE_VALUE)


def lowers_build(build: TableBuild, value: int) -> IllegalMoveError:
    message = f"A build of {build.value} cannot become part of a build of {value}."
    return IllegalMoveError(message, Reason.WRONG_BUILD_VALUE)


def raises_several_builds() -> IllegalMoveError:
    return IllegalMoveError("You can raise only one build at a time.", Reason.RAISES_SEVERAL_BUILDS)


def raises_multiple_build(build: TableBuild) -> IllegalMoveError:
    message = f"The build of {build.value} has several groups, so it cannot be raised."
    return IllegalMoveError(message, Reason.RAISES_MULTIPLE_BUILD)


def raises_own_build() -> IllegalMoveError:
    message = "In this game you cannot raise your own build."
    return IllegalMoveError(message, Reason.RAISES_OWN_BUILD)


def raises_with_loose() -> IllegalMoveError:
    message = "Loose cards cannot help to raise a build: only the card from your hand can."
    return IllegalMoveError(message, Reason.RAISES_WITH_LOOSE)


def raises_to_other_value(build: TableBuild, card: Card, made: int, value: int) -> IllegalMoveError:
    message = f"{card} on the build of {build.value} makes {made}, not {value}."
    return IllegalMoveError(message, Reason.DOES_NOT_ADD_UP)


def must_merge(value: int) -> IllegalMoveError:
    message = f"In this game a build of {value} must take in every other build of {value}."
    return IllegalMoveError(message, Reason.MUST_MERGE_BUILDS)


def duty(valuation: Valuation, value: int, *, new: bool) -> IllegalMoveError:
    taker = _TAKER_NAMES.get(value, f"a {value}")
    if value <= 10 and (promoted := rank_mask(value) & ~valuation.takers[value]):
        taker += f" other than {cards_in(promoted)}"
    if new:
        message = f"To build {value} you need {taker} left in your hand."
        return IllegalMoveError(message, Reason.NO_CARD_FOR_BUILD)
    message = f"You must keep {taker} for your build of {value}."
    return IllegalMoveError(message, Reason.MUST_KEEP_CARD)


def ace_already_needed(value: int) -> IllegalMoveError:
    message = f"To build {value} you need another ace: one cannot answer for both a 1 and a 14."
    return IllegalMoveError(message, Reason.NO_CARD_FOR_BUILD)
