"""Another release's pickle never loads wrong."""

import pickle

import pytest

import cassino
from tests.support import finish_deal

END = finish_deal(cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", seed=1))
VALUES = [
    *(END, cassino.player_view(END, 0), cassino.public_view(END), cassino.legal_moves(END)),
    *(END.rules, END.rules.scoring, END.deals[0], END.log[0]),
    *(cassino.score(END)[0], cassino.select(END, "9H"), cassino.Bonus("KH", 2)),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_it_is_refused_with_what_to_do(value, monkeypatch):
    data = pickle.dumps(value)
    assert pickle.loads(data) == value
    monkeypatch.setattr("cassino._common.__version__", "99.0.0")
    with pytest.raises(TypeError, match=r"pickled by another release.*to_dict"):
        pickle.loads(data)


def test_a_move_is_pickled_as_its_cards_so_it_cannot_load_wrong(monkeypatch):
    moves = [play.move for play in END.log]
    data = pickle.dumps(moves)
    monkeypatch.setattr("cassino._common.__version__", "99.0.0")
    assert pickle.loads(data) == moves


def test_one_that_names_no_release_is_refused():
    with pytest.raises(TypeError, match="another release"):
        object.__new__(cassino.Trail).__setstate__({"card": cassino.DECK[0]})
