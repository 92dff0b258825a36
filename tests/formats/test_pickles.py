"""A pickle from another release loads right, or raises."""

import json
import pickle

import pytest

import cassino

from .pickled import FOLDER, values


def all_of(value):
    names = [name for name in dir(value) if not name.startswith("_")]
    return {name: part for name in names if not callable(part := getattr(value, name))}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_none_loads_wrong(path):
    expected, loaded = values(), {}
    for name, data in json.loads(path.read_text()).items():
        try:
            loaded[name] = pickle.loads(bytes.fromhex(data))
        except (TypeError, ImportError, AttributeError):
            assert path.stem != cassino.__version__
    assert "move" in loaded
    for name, value in loaded.items():
        assert (value, all_of(value)) == (expected[name], all_of(expected[name])), name


def test_the_error_says_what_to_do():
    data = json.loads((FOLDER / "1.1.0.json").read_text())["loaded deal"]
    with pytest.raises(TypeError, match=r"pickled by another release.*to_dict"):
        pickle.loads(bytes.fromhex(data))
