"""A subclass of `Rules` or `Scoring` may add to it, but never seems to change the game."""

import attrs
import pytest

import cassino
from cassino import Rules, Scoring
from tests.support import finish_deal


@pytest.mark.parametrize(
    ("base", "name", "override"),
    [
        (Scoring, "points", lambda self, card: 5),
        (Scoring, "ace", 2),
        (Rules, "capture_values", lambda self, card: (1,)),
        (Rules, "side_of", lambda self, seat: 0),
        (Rules, "plays_in_a_deal", 10),
        (Rules, "hand_size", property(lambda self: 5)),
    ],
)
def test_an_override_that_would_be_ignored_is_refused(base, name, override):
    mixin = type("Mixin", (), {name: override})
    for bases, body in (((base,), {name: override}), ((mixin, base), {})):
        with pytest.raises(TypeError, match=f"Mine overrides {base.__name__}.{name}.*switches"):
            type("Mine", bases, body)


def test_an_annotated_override_is_refused_unless_it_becomes_a_field():
    class Plain(Rules):
        target: int = 5

    @attrs.frozen(kw_only=True)
    class Declared(Rules):
        five_clears: bool = True

    with pytest.raises(TypeError, match=r"overrides Rules\.target"):
        Plain()
    assert cassino.from_dict(cassino.to_dict(cassino.new_game(Declared()))).rules.five_clears


def test_one_that_adds_a_method_or_changes_the_description_plays():
    class Points(Scoring):
        def best(self):
            return self.points("TD")

    class Mine(Rules):
        def describe(self):
            return "Ours. " + super().describe()

    rules = Mine(scoring=Points(big_cassino=3))
    assert (rules.describe()[:13], rules.scoring.best()) == ("Ours. Dealing", 3)
    usual = Rules(scoring=Scoring(big_cassino=3))
    assert len({finish_deal(cassino.new_game(each, seed=1)).scores for each in (rules, usual)}) == 1
