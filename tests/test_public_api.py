"""`public_api.txt` pins the public names and signatures, so that none changes unawares.

To write it again after a change that is meant: python -m tests.test_public_api
"""

import enum
import importlib
import inspect
import typing
from pathlib import Path

import pytest

PINNED = Path(__file__).with_name("public_api.txt")
MODULES = {
    "cassino": "attrs",
    "cassino.bots": "attrs",
    "cassino.testing": "hypothesis",
    "cassino.adapters.actions": "attrs",
    "cassino.adapters.observations": "attrs",
    "cassino.adapters.gymnasium": "gymnasium",
    "cassino.adapters.pettingzoo": "pettingzoo",
    "cassino.adapters.openspiel": "pyspiel",
}
PRIVATE_CONSTRUCTORS = {
    *(
        "GameState",
        "PlayerView",
        "PublicView",
        "TableBuild",
        "Play",
        "Deal",
        "Scorecard",
        "Selection",
    ),
    *("LegalMoves", "Hint", "Estimate", "MatchResult", "RecordText", "Settlement"),
}


class Shown(str):
    __repr__ = str.__str__


def signature_of(function):
    """Names, kinds and plain defaults. The text of annotations differs between Pythons."""
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        if not (default is parameter.empty or isinstance(default, (int, str, tuple, type(None)))):
            default = Shown(default if isinstance(default, enum.Enum) else "...")
        parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters))


def our_members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cassino")]
    names = {n for base in ours for n in (*vars(base), *getattr(base, "__annotations__", ()))}
    return sorted(name for name in names if name == "__call__" or not name.startswith("_"))


def public_things(module_name):
    module = importlib.import_module(module_name)
    return [(name, getattr(module, name)) for name in sorted(module.__all__)]


def lines_of(module_name):
    for name, thing in public_things(module_name):
        path = f"{module_name}:{name}"
        if inspect.isfunction(thing):
            yield path + signature_of(thing)
        elif isinstance(thing, enum.EnumMeta):
            yield from (f"{path}.{member.name} = {member.value!r}" for member in thing)
            yield from (f"{path}.{n}" for n, v in vars(thing).items() if isinstance(v, property))
        elif inspect.isclass(thing):
            ours = "__init__" in vars(thing) and not getattr(thing, "_is_protocol", False)
            yield path + (signature_of(thing) if ours and name not in PRIVATE_CONSTRUCTORS else "")
            for member in our_members(thing):
                method = getattr(thing, member, None)
                yield f"{path}.{member}" + (
                    signature_of(method) if inspect.isfunction(method) else ""
                )
        else:
            yield path


@pytest.mark.parametrize("module_name", MODULES)
def test_names_and_signatures_are_as_pinned(module_name):
    pytest.importorskip(MODULES[module_name])
    pinned = [
        line for line in PINNED.read_text().splitlines() if line.startswith(f"{module_name}:")
    ]
    assert list(lines_of(module_name)) == pinned


@pytest.mark.parametrize("module_name", MODULES)
def test_every_function_documents_what_it_takes_and_returns(module_name):
    pytest.importorskip(MODULES[module_name])
    for name, thing in public_things(module_name):
        if inspect.isclass(thing):
            assert vars(thing)["__doc__"], name
        elif inspect.isfunction(thing):
            signature = inspect.signature(thing)
            for parameter in signature.parameters:
                assert f":param {parameter}:" in thing.__doc__, name
            assert ":returns:" in thing.__doc__ or signature.return_annotation in (None, "None"), (
                name
            )


@pytest.mark.parametrize("name", ["Trail", "Capture", "Build", "Bonus", "Scoring", "Rules"])
def test_the_annotations_of_a_constructor_can_be_evaluated(name):
    constructor = getattr(importlib.import_module("cassino"), name).__init__
    assert len(typing.get_type_hints(constructor)) == len(inspect.signature(constructor).parameters)


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for name in MODULES for line in lines_of(name)))
