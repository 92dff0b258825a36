"""The points that the page is given to show."""

import cassino
from examples.web import scores


def test_a_line_that_cannot_score_is_left_out():
    assert "bonuses" not in scores.categories(cassino.CLASSIC.scoring)
    assert "sweeps" not in scores.categories(cassino.SOUTH_AFRICAN.scoring)
    only_aces = cassino.Scoring(
        most_cards=0, most_spades=0, big_cassino=0, little_cassino=0, sweep=0
    )
    assert scores.categories(only_aces) == {"aces": cassino.Scorecard.labels()["aces"]}


def test_the_jack_of_spades_is_named_where_it_scores():
    def spades(rules):
        state = cassino.position(
            ["9H", "9D"], rules=rules, piles=["3S 4S 5S 6S JS", ""], last_capturer=0
        )
        side = scores.scorecard(state)[0]
        return side["points"]["spades"], side["counts"]["spades"]

    assert spades(cassino.SPADE) == (6, "5 spades + 1 for the jack")
    assert spades(cassino.CLASSIC) == (0, "5 spades")


def test_only_the_sweeps_that_score_are_marked():
    def marked(rules, before=(0, 0)):
        piles = "3C 4C 5C 6C 7C 8C", "3D 4D"
        more = {"piles": piles, "sweeps": (3, 1), "scores": before, "last_capturer": 0}
        return scores.sweeps_that_score(cassino.position(["9H", "9D"], rules=rules, **more))

    assert marked(cassino.Rules(scoring=cassino.Scoring(sweep=2))) == [3, 1]
    assert marked(cassino.Rules(scoring=cassino.Scoring(sweep=0))) == [0, 0]
    assert marked(cassino.FINNISH) == [2, 0]
    assert marked(cassino.FINNISH, before=(10, 0)) == [0, 0]
