"""The bots play to win under each finish."""

import random

import pytest

import cassino
from cassino import DOMINICAN, LAISTO, Finish, Rules, player_view, position
from cassino.bots import Easy, Expert, Master, Standard, play_game, play_match, random_move

AT_ONCE = Rules(finish=Finish.AT_ONCE)
every_bot = pytest.mark.parametrize(
    "bot", [Easy(), Standard(), Expert(), Master(effort=24)], ids=lambda bot: type(bot).__name__
)


def hints(bot, state, **options):
    return bot.hints(player_view(state, state.to_move), random.Random(0), **options)


def choice(bot, state):
    return str(hints(bot, state)[0].move)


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
