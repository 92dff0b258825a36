"""The bots play for whatever scores: bonuses, and each way to finish."""

import random

import pytest

import cassino
from cassino import (
    CLASSIC,
    DOMINICAN,
    LAISTO,
    Bonus,
    CassinoError,
    Finish,
    Rules,
    Suit,
    player_view,
    position,
)
from cassino.bots import (
    Easy,
    Expert,
    Master,
    play_game,
    play_match,
    random_move,
)
from tests.bots.support import choice, each, every_bot, hints, view_of

EXACT = CLASSIC.replace(finish=Finish.EXACT)
DIAMONDS = [card for card in CLASSIC.pack.cards if card.suit is Suit.DIAMONDS]
AT_ONCE = Rules(finish=Finish.AT_ONCE)


@every_bot
def test_cards_are_valued_by_the_scoring(bot):
    def choice(**points):
        rules = cassino.Rules(scoring=cassino.Scoring(**points))
        state = position(["TC 2H", 2], "TD 2S KC", rules, stock=16, seed=0)
        return str(bot(view_of(state), random.Random(0)))

    assert choice(big_cassino=9, little_cassino=0) == "TC x TD"
    assert choice(big_cassino=0, little_cassino=9) == "2H x 2S"


def king_s_choice(bot, *bonuses, table="KH KD 3C", rules=CLASSIC, **more):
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
    assert king_s_choice(bot, for_the_heart) == "KC x KH"
    assert king_s_choice(bot, for_the_diamond) == "KC x KD"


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
    assert king_s_choice(bot, *bonuses, piles=alive, last_capturer=1) == "KC x KH"
    assert king_s_choice(bot, *bonuses, piles=dead, last_capturer=1) == "KC x KD"


def test_master_s_forecast_counts_a_set_that_is_already_won():
    def forecast(*bonuses):
        piles, rules = ["JC JD", "9C 9D"], CLASSIC.replace(bonuses=[Bonus("QC QD", 1), *bonuses])
        state = position(["KC", 1], "KH 3C", rules, stock=16, piles=piles, last_capturer=1, seed=0)
        return Master(effort=3).hints(player_view(state, 0), random.Random(0))[0].estimate

    assert forecast(Bonus("JC JD", 5)) - forecast() == pytest.approx(5, abs=0.5)


@every_bot
def test_a_side_that_needs_one_item_gains_nothing_by_a_bonus(bot):
    bonuses = Bonus("KH", 5), Bonus("KH KC", 5)
    assert king_s_choice(bot, *bonuses, table="KH KS", rules=EXACT, scores=[20, 20]) == "KC x KS"


@every_bot
def test_a_bonus_past_the_limit_is_refused(bot):
    with pytest.raises(CassinoError, match="a bonus is more"):
        king_s_choice(bot, Bonus("KH QH", 10**400))


@every_bot
def test_in_laisto_a_bot_sheds_points_and_takes_as_little_as_it_can(bot):
    assert choice(bot, position(["AS 7H", 2], "7S QC", LAISTO, stock=16, seed=0)) == "AS"
    forced = position(["3H 8H", 2], "3C AS 7S KC", LAISTO, stock=16, seed=0)
    assert choice(bot, forced) == "3H x 3C"


def test_in_laisto_the_margin_is_better_for_fewer_points():
    result = play_match([Easy(), random_move], LAISTO, seeds=range(5))
    assert result.points[0].mean < result.points[1].mean
    assert result.margins[0].mean == pytest.approx(result.points[1].mean - result.points[0].mean)


@every_bot
@pytest.mark.parametrize(
    ("score", "move"), [(18, "9H x 2C 3C 4D"), (19, "TC x TD"), (20, "QS x 5S 7S")]
)
def test_in_dominican_a_bot_goes_for_the_item_that_it_needs(bot, score, move):
    hands, table = ["9H TC QS", 3], "2C 3C 4D TD 5S 7S"
    state = position(hands, table, DOMINICAN, stock=16, scores=[score, score], seed=0)
    moves = [cassino.parse_move(text) for text in ("9H x 2C 3C 4D", "TC x TD", "QS x 5S 7S")]
    assert str(hints(bot, state, moves=moves)[0].move) == move


@every_bot
def test_a_bot_goes_out_when_it_can(bot):
    def with_score(score):
        table = "AC 9S 9C 9D KC"
        return position(["AH 9H", 2], table, AT_ONCE, stock=16, scores=[score, 0], seed=0)

    assert choice(bot, with_score(19)) == "AH x AC"
    assert cassino.apply(with_score(19), hints(bot, with_score(19))[0].move).winner == 0


def test_the_arena_counts_a_game_that_ends_with_cards_in_hand():
    rules = AT_ONCE.replace(target=3)
    assert any(play_game([Easy(), Easy()], rules, seed=1).hands)
    result = play_match([Easy(), random_move], rules, seeds=range(3))
    assert sum(result.wins) == result.games == result.deals == 6
