"""The bots go for a bonus as they do for an ace."""

import random

import pytest

from cassino import CLASSIC, Bonus, CassinoError, Finish, Suit, player_view, position
from cassino.bots import Easy, Expert, Master, Standard
from cassino.bots._quick.known import is_known

EXACT = CLASSIC.replace(finish=Finish.EXACT)
DIAMONDS = [card for card in CLASSIC.pack.cards if card.suit is Suit.DIAMONDS]


def each(*bots):
    return pytest.mark.parametrize("bot", bots, ids=lambda bot: type(bot).__name__)


every_bot = each(Easy(), Standard(), Expert(), Master(effort=24))


def choice(bot, *bonuses, table="KH KD 3C", rules=CLASSIC, **more):
    """A king takes only one king."""
    rules = rules.replace(bonuses=bonuses)
    state = position(["KC", 1], table, rules, **{"stock": 16, "seed": 0, **more})
    return str(bot(player_view(state, 0), random.Random(0)))


@every_bot
@pytest.mark.parametrize(
    ("for_the_heart", "for_the_diamond"),
    [
        (Bonus("KH", 2), Bonus("KD", 2)),
        (Bonus("KH QH JH", 3), Bonus("KD QD JD", 3)),
        (Bonus("KH JH TH 9H 8H", 4, most=True), Bonus(DIAMONDS, 6, most=True)),
    ],
    ids=["a card", "a set", "a majority"],
)
def test_a_bot_takes_the_card_of_a_bonus_first(bot, for_the_heart, for_the_diamond):
    assert choice(bot, for_the_heart) == "KC x KH"
    assert choice(bot, for_the_diamond) == "KC x KD"


@each(Expert(), Master(effort=24))
@pytest.mark.parametrize(
    ("bonus", "alive", "dead"),
    [
        (Bonus("KH JC JD", 5), ["JC JD", "9C 9D"], ["JC 9C", "JD 9D"]),
        (Bonus("KH JC JD", 5), ["9C 9D", "JC JD"], ["JC 9C", "JD 9D"]),
        (Bonus("KH JC JD", 5, most=True), ["JC 9C", "JD 9D"], ["9C 9D", "JC JD"]),
    ],
    ids=["to complete a set", "to spoil a set", "to decide a majority"],
)
def test_a_bot_that_counts_knows_when_a_bonus_is_still_open(bot, bonus, alive, dead):
    bonuses = bonus, Bonus("KD", 1)
    assert choice(bot, *bonuses, piles=alive, last_capturer=1) == "KC x KH"
    assert choice(bot, *bonuses, piles=dead, last_capturer=1) == "KC x KD"


def test_master_s_forecast_counts_a_set_that_is_already_won():
    def forecast(*bonuses):
        piles, rules = ["JC JD", "9C 9D"], CLASSIC.replace(bonuses=[Bonus("QC QD", 1), *bonuses])
        state = position(["KC", 1], "KH 3C", rules, stock=16, piles=piles, last_capturer=1, seed=0)
        return Master(effort=3).hints(player_view(state, 0), random.Random(0))[0].estimate

    assert forecast(Bonus("JC JD", 5)) - forecast() == pytest.approx(5, abs=0.5)


@every_bot
def test_a_side_that_needs_one_item_gains_nothing_by_a_bonus(bot):
    bonuses = Bonus("KH", 5), Bonus("KH KC", 5)
    assert choice(bot, *bonuses, table="KH KS", rules=EXACT, scores=[20, 20]) == "KC x KS"


def test_only_bonuses_for_single_cards_keep_the_quick_model():
    assert is_known(CLASSIC.replace(bonuses=[Bonus("KH", 2), Bonus("7D", 1, most=True)]))
    assert not is_known(CLASSIC.replace(bonuses=[Bonus("KH", 2), Bonus("7D 7H", 1)]))


@every_bot
def test_a_bonus_past_the_limit_is_refused(bot):
    with pytest.raises(CassinoError, match="a bonus is more"):
        choice(bot, Bonus("KH QH", 10**400))
