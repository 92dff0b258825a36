"""Bonuses in a line of rules: ``KH=2``, ``KH+QH=3``, ``all sevens=2`` and ``most diamonds=1``."""

import re

from ..._model.cards import DECK, CardSet, Rank, Suit
from ..._model.points import Bonus
from ..._model.switches import Pack
from ..limits import NUMBER
from .values import distinct_cards

_GROUPS = {
    name.lower(): CardSet(card for card in DECK if kind in (card.rank, card.suit))
    for name, kind in (
        *((suit.name, suit) for suit in Suit),
        *((f"{rank.name}S".replace("XS", "XES"), rank) for rank in Rank),
    )
}
_CARD = "(?:10|[2-9atjqk])[cdhs]"
_CARDS = rf"{_CARD}(?:[ +]{{0,3}}{_CARD}){{0,51}}"
# For text in lower case. Most spades is a field of its own.
BONUS = re.compile(
    rf"(?<![^ ,;(])(?:(?!most.spades)(all|most)[ _-]({'|'.join(_GROUPS)}|{_CARDS})|({_CARDS}))"
    rf"=({NUMBER})\b"
)


def read_bonus(found: re.Match[str], pack: Pack) -> Bonus:
    name = found[2] or found[3]
    cards = (
        _GROUPS[name] & pack.cards if name in _GROUPS else distinct_cards(name.replace("+", " "))
    )
    return Bonus(cards, int(found[4]), most=found[1] == "most")


def write_bonus(bonus: Bonus, pack: Pack) -> str:
    for name, cards in _GROUPS.items():
        words = f"{'most' if bonus.most else 'all'} {name}"
        if bonus.cards == cards & pack.cards and words != "most spades":
            return f"{words}={bonus.points}"
    return f"{'most ' * bonus.most}{'+'.join(map(str, bonus.cards))}={bonus.points}"
