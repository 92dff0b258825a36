"""The engine would pass over what a subclass overrides, so there are none."""

import pytest

import cassino


@pytest.mark.parametrize("name", ["Rules", "Scoring", "Bonus", "Card", "Trail", "GameState"])
def test_a_subclass_is_refused(name):
    with pytest.raises(TypeError, match=f"^{name} is final"):
        type("Mine", (getattr(cassino, name),), {})
