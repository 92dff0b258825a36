"""The rules in force, in words for players.

Each topic is a paragraph of whole sentences. A sentence is left out where the other switches make
it void.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .cards import CardSet, Suit
from .language import Message, msg, plural_msg, sentences
from .points import Bonus
from .switches import FaceCapture, Finish, MustCapture, Pack, Ties
from .values import CardValues

if TYPE_CHECKING:
    from .rules import Rules

FACE_COUNTS = {
    FaceCapture.ONE: msg("A jack, queen or king takes exactly one loose card of its own rank."),
    FaceCapture.ALL: msg("A jack, queen or king takes all the loose cards of its own rank."),
    FaceCapture.ONE_OR_THREE: msg(
        "A jack, queen or king takes one or three loose cards of its own rank."
    ),
    FaceCapture.ANY: msg("A jack, queen or king takes any number of loose cards of its own rank."),
}
_SPECIAL_VALUES = {
    CardValues.CLASSIC: msg("An ace counts 1."),
    CardValues.ACE_LOW: msg("An ace counts 1."),
    CardValues.ROYAL: msg("Each ace counts 1 or 14, as you like."),
    CardValues.NORDIC: msg(
        "An ace captures only as 14, the two of spades as 15 and the ten of diamonds as 16; "
        "on the table they count 1, 2 and 10."
    ),
    CardValues.CHOICE: msg(
        "An ace counts 1 or 14, the two of spades 2 or 15, and the ten of diamonds 10 or 16, "
        "as you like. The card that you play has one value for the whole move."
    ),
}
_MUST_CAPTURE = {
    MustCapture.EQUAL: msg(
        "You may not trail a card that could take a loose card by itself, "
        "and when a card with a value captures, it must take all such cards."
    ),
    MustCapture.IF_ABLE: msg("You may not trail a card that could capture."),
    MustCapture.ALL: msg(
        "You may not trail a card that could capture, and when a card with a value captures, "
        "it may leave nothing that it could also take at that value."
    ),
}
_TIES = {
    # Translators: "Most" is the prize for most cards, or for most spades.
    Ties.NOBODY: msg("A tie for most scores for nobody."),
    Ties.SPLIT: msg("Sides that tie for most share its points, rounded down."),
    Ties.CARRY: msg(
        "After a tie for most, its points are added to the same prize in the next deal."
    ),
}


def describe(rules: Rules) -> str:
    """A line for each topic that these rules have."""
    topics = (
        # Translators: This and the next few are the headings of the rules' paragraphs.
        (msg("Dealing"), _dealing),
        (msg("Values"), _values),
        (msg("Your turn"), _turn),
        (msg("Capturing"), _capturing),
        (msg("Building"), _building),
        (msg("Stealing"), _stealing),
        (msg("Points"), _points),
        (msg("Bonuses"), _bonuses),
        (msg("Sweeps"), _sweeps),
        (msg("Winning"), _winning),
    )
    paragraphs = ((title, str(sentences(*topic(rules)))) for title, topic in topics)
    return "\n".join(f"{title}: {text}" for title, text in paragraphs if text)


def _has_faces(rules: Rules) -> bool:
    return rules.pack is not Pack.FORTY


def _has_stock(rules: Rules) -> bool:
    return rules.plays_in_a_deal > rules.players * rules.hand_size


def _has_builds(rules: Rules) -> bool:
    """Whether anybody can build. That takes a second card in the hand, to capture with."""
    return rules.building and rules.hand_size > 1


def _dealing(rules: Rules) -> Iterator[Message]:
    if rules.partnerships:
        # Translators: A side is a partnership, or else a player. A pile is what it has captured.
        yield msg("There are 4 players, in two partnerships.")
        yield msg("Partners sit opposite and share a pile.")
    else:
        yield msg("There are {players} players.", players=rules.players)
    if not _has_faces(rules):
        yield msg("The pack has forty cards: no jacks, queens or kings.")
    yield plural_msg(
        "Each player gets {count} card.", "Each player gets {count} cards.", rules.hand_size
    )
    if rules.table_size:
        yield plural_msg(
            "{count} card goes face up on the table.",
            "{count} cards go face up on the table.",
            rules.table_size,
        )
    else:
        yield msg("The table starts empty.")
    rounds, short = divmod(rules.plays_in_a_deal, rules.players * rules.hand_size)
    if rules.draw and _has_stock(rules):
        yield msg("After each play you draw a card, while the stock lasts.")
        return
    if rounds > 1:
        yield msg("When all hands are empty, new hands are dealt, while the stock lasts.")
    if short:
        yield plural_msg(
            "The last round has only {count} card, which goes to the player to move.",
            "The last round has only {count} cards in all, dealt out from the player to move.",
            short,
        )


def _values(rules: Rules) -> Iterator[Message]:
    yield msg("The cards from 2 to 10 count their number.")
    yield _SPECIAL_VALUES[rules.values]
    if _has_faces(rules) and rules.values is CardValues.CLASSIC:
        yield msg("Jacks, queens and kings have no value.")
        yield FACE_COUNTS[rules.faces]
    elif _has_faces(rules):
        yield msg("A jack counts 11, a queen 12 and a king 13.")


def _turn(rules: Rules) -> Iterator[Message]:
    if _has_builds(rules):
        yield msg("Play one card to capture, to build, or to trail it (lay it on the table).")
    else:
        yield msg("Play one card to capture, or to trail it (lay it on the table).")
    if rules.must_capture in _MUST_CAPTURE:
        yield _MUST_CAPTURE[rules.must_capture]


def _capturing(rules: Rules) -> Iterator[Message]:
    yield msg(
        "Your card takes any loose cards of its value, "
        "and any groups of loose cards that add up to it."
    )
    if _has_builds(rules):
        yield msg("It also takes builds of its value, whoever owns them.")
        if rules.builds_in_sums:
            yield msg("A single build may count as one card in a group.")
    if rules.five_clears:
        yield msg("The five of spades may also take everything on the table.")
    yield msg("Cards left at the end of the deal go to the side that captured last.")


def _building(rules: Rules) -> Iterator[Message]:
    if not _has_builds(rules):
        return
    if rules.multiple_builds:
        yield msg(
            "Join your card with table cards into one group (a single build) or several groups "
            "of a value that you can capture with another card in your hand."
        )
    else:
        yield msg(
            "Join your card with table cards into one group "
            "of a value that you can capture with another card in your hand."
        )
    yield from _owning(rules)
    yield from _raising(rules)
    yield from _joining(rules)


def _owning(rules: Rules) -> Iterator[Message]:
    if rules.hand_size == 2 and not (rules.draw and _has_stock(rules)):  # no card is left to trail
        yield msg("While you own a build you must keep such a card, and may not trail.")
    elif rules.owner_may_trail or (rules.owner_may_trail_last_round and not _has_stock(rules)):
        yield msg("While you own a build you must keep such a card, but may still trail.")
    elif rules.owner_may_trail_last_round:
        yield msg(
            "While you own a build you must keep such a card, "
            "and may not trail until the stock is empty."
        )
    else:
        yield msg("While you own a build you must keep such a card, and may not trail.")
    if rules.one_build:
        yield msg("You may own only one build at a time.")


def _raising(rules: Rules) -> Iterator[Message]:
    if rules.raise_with_loose:
        yield msg(
            "You may raise a single build to a higher value with your card, "
            "and with loose cards too if you like."
        )
    else:
        yield msg("You may raise a single build to a higher value with your card alone.")
    if not rules.raise_own_build:
        yield msg("You may not raise your own build.")
    if rules.partnerships and not rules.raise_partner_build:
        yield msg("You may not raise your partner's build.")


def _joining(rules: Rules) -> Iterator[Message]:
    if not rules.multiple_builds:
        yield msg("A build never has a second group, so you cannot add to one.")
        if rules.merge_equal_builds:
            yield msg("You cannot build a value of which there is a build already.")
        return
    if rules.face_builds and rules.values is CardValues.CLASSIC and _has_faces(rules):
        yield msg(
            "A jack, queen or king may be built with others of its rank, as 11, 12 or 13, "
            "and only a card of that rank captures the build."
        )
    if rules.merge_equal_builds:
        yield msg("A build must take in every other build of its value.")
    if rules.merge_equal_builds and not rules.add_to_opponent:
        yield msg("You may not add to an opponent's build, so you cannot build its value at all.")
    elif not rules.add_to_opponent:
        yield msg("You may not add to an opponent's build.")
    if rules.add_for_partner and rules.partnerships:
        yield msg("You may add to your partner's build without a card for it; it stays theirs.")


def _stealing(rules: Rules) -> Iterator[Message]:
    if not rules.stealing:
        return
    yield msg("Piles lie face up, with the card that captured on top.")
    if _has_builds(rules) and rules.multiple_builds:
        yield msg(
            "When you capture or build, you may also use cards from the top of an opponent's pile, "
            "as if they were loose."
        )
    else:
        yield msg(
            "When you capture, you may also use cards from the top of an opponent's pile, "
            "as if they were loose."
        )
    # Translators: "Them" is the cards that are stolen from piles.
    yield msg("Each of them goes into a different group.")
    yield needs_base(_has_builds(rules))
    if _has_faces(rules) and rules.values is CardValues.CLASSIC:
        yield msg("Jacks, queens and kings steal nothing, and are never stolen.")


def needs_base(has_builds: bool) -> Message:
    """What a steal needs on the table."""
    if has_builds:
        return msg(
            "A steal needs a base: a build of the same value, "
            "or a group with a card from the table and none from a pile."
        )
    return msg("A steal needs a base: a group with a card from the table and none from a pile.")


def _points(rules: Rules) -> Iterator[Message]:
    scoring = rules.scoring
    jack = scoring.jack_of_spades * _has_faces(rules)
    sweep = scoring.sweep * (_has_sweeps(rules) and scoring.sweeps_until != 0)
    if points := scoring.most_cards:
        yield plural_msg(
            "Most cards scores {count} point.", "Most cards scores {count} points.", points
        )
    if points := scoring.most_spades:
        yield plural_msg(
            "Most spades scores {count} point.", "Most spades scores {count} points.", points
        )
    if points := scoring.each_spade:
        yield plural_msg(
            "Each spade scores {count} point.", "Each spade scores {count} points.", points
        )
    if points := jack:
        yield plural_msg(
            "The jack of spades scores {count} extra point.",
            "The jack of spades scores {count} extra points.",
            points,
        )
    if points := scoring.big_cassino:
        yield plural_msg(
            "The ten of diamonds (Big Cassino) scores {count} point.",
            "The ten of diamonds (Big Cassino) scores {count} points.",
            points,
        )
    if points := scoring.little_cassino:
        yield plural_msg(
            "The two of spades (Little Cassino) scores {count} point.",
            "The two of spades (Little Cassino) scores {count} points.",
            points,
        )
    if points := scoring.ace:
        yield plural_msg(
            "Each ace scores {count} point.", "Each ace scores {count} points.", points
        )
    if points := scoring.last_capture:
        yield plural_msg(
            "The last capture scores {count} point.",
            "The last capture scores {count} points.",
            points,
        )
    if points := sweep:
        yield plural_msg(
            "Each sweep scores {count} point.", "Each sweep scores {count} points.", points
        )
    if scoring.most_cards or scoring.most_spades:
        yield _TIES[scoring.ties]


def _bonuses(rules: Rules) -> Iterator[Message]:
    for bonus in rules.scoring.bonuses:
        yield bonus_sentence(bonus, rules.pack)
    if any(bonus.most and not bonus._is_single for bonus in rules.scoring.bonuses):
        yield msg("If sides tie for most, nobody gets that bonus.")


def bonus_sentence(bonus: Bonus, pack: Pack) -> Message:
    """What one bonus is for, and what it is worth."""
    cards, points = bonus.cards, bonus.points
    if bonus._is_single:
        return plural_msg(
            "{card} scores a bonus of {count} point.",
            "{card} scores a bonus of {count} points.",
            points,
            card=cards,
        )
    if not bonus.most:
        return plural_msg(
            "Taking all of {cards} scores {count} point.",
            "Taking all of {cards} scores {count} points.",
            points,
            cards=cards,
        )
    by_suit = {
        Suit.CLUBS: plural_msg(
            "Most clubs scores {count} point.", "Most clubs scores {count} points.", points
        ),
        Suit.DIAMONDS: plural_msg(
            "Most diamonds scores {count} point.", "Most diamonds scores {count} points.", points
        ),
        Suit.HEARTS: plural_msg(
            "Most hearts scores {count} point.", "Most hearts scores {count} points.", points
        ),
        Suit.SPADES: plural_msg(
            "Most spades scores {count} point.", "Most spades scores {count} points.", points
        ),
    }
    for suit, sentence in by_suit.items():
        if cards == CardSet(card for card in pack.cards if card.suit is suit):
            return sentence
    return plural_msg(
        "Taking most of {cards} scores {count} point.",
        "Taking most of {cards} scores {count} points.",
        points,
        cards=cards,
    )


def _has_sweeps(rules: Rules) -> bool:
    return rules.scoring.last_round_sweeps or _has_stock(rules)


def _sweeps(rules: Rules) -> Iterator[Message]:
    scoring = rules.scoring
    if not _has_sweeps(rules):
        return
    if scoring.last_round_sweeps:
        yield msg("A capture that clears the table is a sweep.")
    else:
        yield msg("A capture that clears the table is a sweep, unless the stock was already empty.")
    if not scoring.sweep or scoring.sweeps_until == 0:
        yield msg("Sweeps score nothing in this game.")
        return
    if scoring.sweeps_cancel:
        yield msg("When every side has a sweep, one of each cancels out.")
    if scoring.sweeps_until is not None:
        yield sweeps_stop(scoring.sweeps_until)


def sweeps_stop(points: int) -> Message:
    """The rule of `sweeps_until`."""
    return msg(
        "Sweeps score nothing in a deal that starts with any side on {points} or more.",
        points=points,
    )


def _winning(rules: Rules) -> Iterator[Message]:
    target, finish = rules.target, rules.finish
    if finish is Finish.LOWEST:
        yield msg(
            "Points are bad. Once any side has {target} after a deal, "
            "the side with fewer than every other wins.",
            target=target,
        )
    elif finish is Finish.AT_ONCE:
        yield msg(
            "You win as soon as you have at least {target} and more than every other side, "
            "counting the points that you can no longer lose. "
            "The game ends at once, even in the middle of a deal.",
            target=target,
        )
    elif finish is Finish.IN_ORDER:
        yield msg(
            "The first side to have at least {target} and more than every other side wins.",
            target=target,
        )
        yield msg(
            "Whatever scores in a deal is counted in this order: cards, spades, Big Cassino, "
            "Little Cassino, the aces of spades, clubs, hearts and diamonds, bonuses, sweeps, "
            "the last capture."
        )
    elif finish is Finish.HIGHEST and target == 1:
        yield msg("The game is one deal, and the most points win. After a tie, deal again.")
    else:
        yield msg(
            "You win if, after a deal, you have at least {target} and more than every other side.",
            target=target,
        )
    if finish is Finish.EXACT:
        yield msg(
            "But if you start a deal 3 short, you can score only most cards; 2 short, only "
            "Big Cassino; 1 short, only most spades. If you do, you win."
        )
