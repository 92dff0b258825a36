"""The chart of a review, read back by its own axis."""

import re
from xml.etree import ElementTree

import pytest

import cassino
from cassino import CLASSIC, position
from cassino.bots import Easy, play_game, random_move, review
from tests.bots.test_review import Greedy, ending
from tests.support import play


class Chart:
    def __init__(self, reviewed):
        self.root = ElementTree.fromstring(reviewed._repr_svg_())
        self.title = self.root.find("{*}title").text
        self.marks = [g.find("{*}title").text for g in self.root.findall("{*}g[@class='costly']")]

    def lines(self):
        """The leads along each line."""
        grid = [float(re.search(r" (.+)H", p.get("d"))[1]) for p in self.root.findall("{*}path")]
        texts = [text.text for text in self.root.findall("{*}text")]
        levels = [int(text) for text in texts if re.fullmatch(r"[+-]?\d+", text)]
        scale = (levels[-1] - levels[0]) / (grid[-1] - grid[0])
        return [
            [
                pytest.approx(levels[0] + (float(y) - grid[0]) * scale, abs=0.05)
                for y in re.findall(r",(\S+)", line.get("points"))[1:]
            ]
            for line in self.root.findall("{*}polyline")
        ]


def test_the_line_falls_by_the_loss_from_the_scores_and_the_best_play():
    state = play(ending(scores=[10, 3]), "KH x KS", "5S x 5D", "5H", "9C")
    chart = Chart(review(state))
    assert chart.title == "Expected lead of seat 0, in points"
    assert chart.lines() == [[7 + 5, *[7 - 4] * 4]]
    assert chart.marks == ["Deal 1, play 1, seat 0: KH x KS loses 9 against 5H x 5D"]
    other = Chart(review(state, seats=[1]))
    assert (other.title, other.lines()) == ("Expected lead of seat 1, in points", [[-3, -3]])


@pytest.mark.parametrize(
    ("rules", "last_leads"),
    [
        (cassino.PARTNERSHIP, lambda a, b: [a - b]),
        (cassino.LAISTO, lambda a, b: [b - a]),
        (CLASSIC.replace(finish=cassino.Finish.AT_ONCE), lambda a, b: [a - b]),
        (CLASSIC.replace(players=3), lambda *all: [(3 * own - sum(all)) / 2 for own in all]),
        (CLASSIC.replace(players=6), lambda *all: [(6 * own - sum(all)) / 5 for own in all]),
    ],
    ids=["partnership", "lowest", "at once", "three", "six"],
)
def test_the_lines_end_at_the_result_and_each_costly_play_is_marked(rules, last_leads):
    end = play_game([Easy(), *[random_move] * (rules.players - 1)], rules.replace(target=9), seed=1)
    found = review(end, Greedy())
    chart = Chart(found)
    assert [line[-1] for line in chart.lines()] == last_leads(*end.scores)
    assert sorted(chart.marks) == sorted(str(found).splitlines()[1:]) != []


def test_estimates_that_forecast_nothing_are_not_drawn_as_a_forecast():
    state = play(position(["TH 5H", "5S 9C"], "TD KC", stock=8, scores=[1, 0]), "TH x TD")
    chart = Chart(review(state, Easy()))
    assert (chart.title, chart.lines()) == ("Running lead of seat 0, in points", [[3]])


def test_a_review_of_no_plays_has_empty_axes():
    assert Chart(review(ending())).lines() == [[]]
