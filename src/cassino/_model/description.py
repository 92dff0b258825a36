"""The rules in force, in words for players."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .cards import CardSet, Suit
from .points import Bonus
from .switches import FACE_COUNT_WORDS, Finish, MustCapture, Pack, Ties
from .values import CardValues

if TYPE_CHECKING:
    from .rules import Rules

_MUST_CAPTURE = {
    MustCapture.NO: "",
    MustCapture.EQUAL: (
        " You may not trail a card that could take a loose card by itself, "
        "and when a card with a value captures, it must take all such cards."
    ),
    MustCapture.IF_ABLE: " You may not trail a card that could capture.",
    MustCapture.ALL: (
        " You may not trail a card that could capture, "
        "and a capture may leave nothing that the card could also take."
    ),
}
_TIES = {
    Ties.NOBODY: "A tie for most scores for nobody.",
    Ties.SPLIT: "Sides that tie for most share its points, rounded down.",
    Ties.CARRY: "After a tie for most, its points are added to the same prize in the next deal.",
}
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OUT = "at least {target} and more than every other side"
_FINISH = {
    Finish.HIGHEST: f"after a deal, have {_OUT}.",
    Finish.LOWEST: (
        "points are bad. Once any side has {target} after a deal, "
        "the side with fewer than every other wins."
    ),
    Finish.IN_ORDER: (
        f"be the first to have {_OUT}, as a deal's points are counted in this order: "
        "cards, spades, Big Cassino, Little Cassino, the aces of spades, clubs, hearts and "
        "diamonds, {bonuses}sweeps, the last capture."
    ),
    Finish.AT_ONCE: (
        f"have {_OUT}, counting the points that you can no longer lose. "
        "The game ends at once, even in the middle of a deal."
    ),
    Finish.EXACT: (
        f"after a deal, have {_OUT}. But if you start a deal 3 short, you can score only most "
        "cards; 2 short, only Big Cassino; 1 short, only most spades. If you do, you win."
    ),
}


def describe(rules: Rules) -> str:
    play = _turn, _capturing, _building, _stealing
    topics = _dealing, _values, *play, _points, _bonuses, _sweeps, _winning
    return "\n".join(filter(None, (topic(rules) for topic in topics)))


def _dealing(rules: Rules) -> str:
    text = f"Dealing: {rules.players} players"
    if rules.partnerships:
        text += ", in two partnerships; partners sit opposite and share a pile"
    if rules.pack is Pack.FORTY:
        text += ", with forty cards: no jacks, queens or kings"
    hand, table = _count(rules.hand_size), _count(rules.table_size)
    text += f". Each gets {hand} card{'s' * (rules.hand_size > 1)}, and "
    if rules.table_size:
        text += f"{table} go{'es' * (rules.table_size == 1)} face up on the table."
    else:
        text += "the table starts empty."
    rounds, short = divmod(rules.plays_in_a_deal, rules.players * rules.hand_size)
    if rounds == 1 and not short:
        return text
    if rules.draw:
        return text + " After each play you draw a card, while the stock lasts."
    if rounds > 1:
        text += f" When all hands are empty, each gets {hand} more, while the stock lasts."
    if short:
        rest = f"{_count(short)} card{'s' * (short > 1)}"
        text += f" The last round has only {rest} in all, dealt out from the player to move."
    return text


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)


def _has_faces(rules: Rules) -> bool:
    return rules.pack is not Pack.FORTY


def _values(rules: Rules) -> str:
    text = "Values: 2 to 10 count their number"
    if rules.values is CardValues.CLASSIC:
        faces = (
            " Jacks, queens and kings have no value: "
            f"such a face takes {FACE_COUNT_WORDS[rules.faces]} of its own rank."
        )
        return f"{text} and an ace counts 1.{faces * _has_faces(rules)}"
    text += ", a jack 11, a queen 12 and a king 13." if _has_faces(rules) else "."
    if rules.values is CardValues.ROYAL:
        return f"{text} Each ace counts 1 or 14, as you like."
    if rules.values is CardValues.CHOICE:
        return (
            f"{text} An ace counts 1 or 14, the two of spades 2 or 15, and the ten of diamonds "
            "10 or 16, as you like. The card that you play has one value for the whole move."
        )
    return (
        f"{text} An ace captures only as 14, the two of spades as 15 and the ten of diamonds "
        "as 16; on the table they count 1, 2 and 10."
    )


def _turn(rules: Rules) -> str:
    must = _MUST_CAPTURE[rules.must_capture]
    ways = "capture, build, or" if rules.building else "capture, or"
    return f"Your turn: play one card to {ways} trail it (lay it on the table).{must}"


def _capturing(rules: Rules) -> str:
    text = (
        "Capturing: your card takes any loose cards of its value, "
        "and any groups of loose cards that add up to it."
    )
    if rules.building:
        text += " It also takes builds of its value, whoever owns them."
        if rules.builds_in_sums:
            text += " A single build may count as one card in a group."
    if rules.five_clears:
        text += " The five of spades may also take everything on the table."
    return text + " Cards left at the end of the deal go to the side that captured last."


def _building(rules: Rules) -> str:
    if not rules.building:
        return ""
    whose = "any single build" if rules.raise_own_build else "another player's single build"
    if rules.partnerships and not rules.raise_partner_build:
        whose = f"{'your own or ' * rules.raise_own_build}an opponent's single build"
    how = "and loose cards if you like" if rules.raise_with_loose else "alone"
    trail = "but may still trail" if rules.owner_may_trail else "and may not trail"
    if rules.owner_may_trail_last_round and not rules.owner_may_trail:
        trail += " until the stock is empty"
    shape = "one group (a single build) or several groups" if rules.multiple_builds else "one group"
    text = (
        f"Building: join your card with table cards into {shape} "
        "of a value that you can capture with another card in your hand. While you own "
        f"a build you must keep such a card, {trail}. "
        f"You may raise {whose} to a higher value with your card {how}."
    )
    if not rules.multiple_builds:
        text += " A build never has a second group, so you cannot add to one."
    elif rules.face_builds and rules.values is CardValues.CLASSIC and _has_faces(rules):
        text += (
            " A face may be built with faces of its rank, as 11 for jacks, 12 for queens and "
            "13 for kings, and only such a face captures that build."
        )
    if rules.merge_equal_builds:
        text += " A build must take in every other build of its value."
    if not rules.add_to_opponent:
        text += " You may not add to an opponent's build"
        text += ", so you cannot build its value at all." if rules.merge_equal_builds else "."
    if rules.one_build:
        text += " You may own only one build at a time."
    if rules.add_for_partner and rules.partnerships:
        text += " You may add to your partner's build without a card for it; it stays theirs."
    return text


def _stealing(rules: Rules) -> str:
    if not rules.stealing:
        return ""
    ways, base = ("capture or build", "a build or ") if rules.building else ("capture", "")
    if not rules.multiple_builds:
        ways = "capture"
    return (
        f"Stealing: piles lie face up, with the card that captured on top. When you {ways}, "
        "you may also use cards from the top of an opponent's pile, as if they were loose. "
        f"Each goes into a different group, and the move needs a base: {base}a group with "
        "a card from the table and none from a pile."
    )


def _points(rules: Rules) -> str:
    scoring = rules.scoring
    prizes = {
        "most cards": scoring.most_cards,
        "most spades": scoring.most_spades,
        "each spade": scoring.each_spade,
        "the jack of spades an extra": scoring.jack_of_spades * _has_faces(rules),
        "the ten of diamonds (Big Cassino)": scoring.big_cassino,
        "the two of spades (Little Cassino)": scoring.little_cassino,
        "each ace": scoring.ace,
        "the last capture": scoring.last_capture,
        "each sweep": scoring.sweep,
    }
    text = ", ".join(f"{prize} {points}" for prize, points in prizes.items() if points)
    tie = f" {_TIES[scoring.ties]}" if scoring.most_cards or scoring.most_spades else ""
    return text and f"Points: {text}.{tie}"


def _bonuses(rules: Rules) -> str:
    if not (bonuses := rules.scoring.bonuses):
        return ""
    tie = " If sides tie for most, nobody gets that bonus." * any(bonus.most for bonus in bonuses)
    return f"Bonuses: {bonus_words(bonuses, rules.pack)}.{tie}"


def bonus_words(bonuses: Iterable[Bonus], pack: Pack) -> str:
    suits = {
        CardSet(card for card in pack.cards if card.suit is suit): suit.name.lower()
        for suit in Suit
    }

    def prize(bonus: Bonus) -> str:
        if bonus._is_single:
            return str(bonus.cards)
        return f"{'most' if bonus.most else 'all'} {suits.get(bonus.cards, f'of {bonus.cards}')}"

    return ", ".join(f"{bonus.points} for {prize(bonus)}" for bonus in bonuses)


def _sweeps(rules: Rules) -> str:
    scoring = rules.scoring
    text = "Sweeps: a capture that clears the table is a sweep"
    text += "." if scoring.last_round_sweeps else ", unless the stock was already empty."
    if not scoring.sweep:
        return text + " Sweeps score nothing."
    if scoring.sweeps_cancel:
        text += " When every side has a sweep, one of each cancels out."
    if scoring.sweeps_until is not None:
        text += (
            " Sweeps score nothing in a deal that starts with any side "
            f"on {scoring.sweeps_until} or more."
        )
    return text


def _winning(rules: Rules) -> str:
    if rules.target == 1 and rules.finish is Finish.HIGHEST:
        return "Winning: the game is one deal, and the most points win. After a tie, deal again."
    bonuses = "bonuses, " * bool(rules.scoring.bonuses)
    return f"Winning: {_FINISH[rules.finish].format(target=rules.target, bonuses=bonuses)}"
