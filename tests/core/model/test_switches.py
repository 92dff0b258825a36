"""Every field of `Rules` and `Scoring` is checked, documented, tested and saved."""

import contextlib
import enum
import inspect
import pydoc
import re
from pathlib import Path

import attrs
import pytest
from hypothesis import Phase, find, settings

import cassino
from cassino import (
    PRESETS,
    InvalidRulesError,
    Rules,
    Scoring,
    new_game,
    testing,
)
from tests.core import naive
from tests.core.switches import FIELDS, NOT_OF_PLAY, every_change


@pytest.mark.parametrize("kind", [Rules, Scoring])
def test_every_field_checks_its_type(kind):
    for field in attrs.fields(kind):
        default = getattr(kind(), field.name)
        for wrong in ("1", 1.0, 1 if isinstance(default, bool) else True):
            with pytest.raises(TypeError, match=field.name):
                kind(**{field.name: wrong})
    with pytest.raises(TypeError):
        kind(2)
    with pytest.raises(TypeError, match="colour"):
        kind().replace(colour="red")


def test_help_describes_every_field():
    shown = pydoc.render_doc(Rules) + pydoc.render_doc(Scoring)
    assert [name for name in sorted(FIELDS) if f":param {name}: " not in shown] == []


def test_every_field_is_on_the_variants_page():
    page = (Path(__file__).parents[3] / "docs" / "variants.md").read_text(encoding="utf-8")
    examples = "".join(re.findall(r"^```py.*?^```", page, re.DOTALL | re.MULTILINE))
    assert [name for name in sorted(FIELDS) if not re.search(rf"\b{name}=", examples)] == []


def test_every_field_of_play_is_known_to_the_naive_generator():
    """A field that is new here has to be taught to it, or declared not to change the moves."""
    read = set(re.findall(r"rules\.(\w+)", inspect.getsource(naive)))
    assert read == set(attrs.fields_dict(Rules)) - NOT_OF_PLAY


def test_every_setting_of_every_field_is_drawn():
    """Which examples come first differs between Pythons, so draw until all have come."""
    wanted, seen = set(), {name: set() for name in FIELDS}
    for name, *both in every_change():
        values = {getattr(r if hasattr(r, name) else r.scoring, name) for r in both}
        wanted |= {(name, value) for value in values if isinstance(value, (bool, enum.Enum))}

    def completes_them(rules):
        for name in FIELDS:
            seen[name].add(getattr(rules if hasattr(rules, name) else rules.scoring, name))
        varied = all(len(values) > 1 for values in seen.values())
        return varied and all(value in seen[name] for name, value in wanted)

    search = settings(max_examples=2000, phases=[Phase.generate])
    assert find(testing.rules(), completes_them, settings=search)


def test_every_field_is_saved_in_both_formats():
    for name, _, rules in every_change():
        state = new_game(rules, seed=1)
        assert cassino.from_dict(cassino.to_dict(state)).rules == rules, name
        assert cassino.read_record(cassino.write_record(state)).rules == rules, name


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_word_of_every_field_is_read_after_every_preset(preset):
    for name, usual in attrs.asdict(preset, recurse=False).items():
        for word in type(usual) if isinstance(usual, enum.Enum) else ():
            with contextlib.suppress(InvalidRulesError):
                state = new_game(preset.replace(**{name: word}), seed=1)
                assert cassino.read_record(cassino.write_record(state)) == state
