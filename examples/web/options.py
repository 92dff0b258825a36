"""The games that the lobby offers: the library's presets for two, with four switches on top."""

import functools
import itertools
from typing import NamedTuple

import cassino

PRESETS = {name: rules for name, rules in cassino.PRESETS.items() if rules.players == 2}


class Options(NamedTuple):
    """What is chosen in the lobby. A switch at its default leaves the preset as it is."""

    royal: bool = False
    draw: bool = False
    sweeps: bool = True
    simple: bool = False
    preset: str = "classic"

    def rules(self) -> cassino.Rules:
        rules = PRESETS[self.preset]
        if self.royal:
            rules = rules.replace(values=cassino.ROYAL.values)
        if self.draw:
            rules = rules.replace(draw=True)
        if self.simple:
            rules = rules.replace(building=False, faces=cassino.SIMPLE.faces)
        if not self.sweeps:
            rules = rules.replace(scoring=rules.scoring.replace(sweep=0))
        return rules

    def title(self) -> str:
        words = [self.preset] * (self.preset != "classic")
        words += [switch for switch in ("royal", "draw", "simple") if getattr(self, switch)]
        name = in_words(" ".join(words or ["classic"]))
        return f"{name} Cassino{'' if self.sweeps else ', sweeps score nothing'}"


def in_words(preset: str) -> str:
    return preset.replace("_", " ").title()


def switches_for(preset: cassino.Rules) -> list[str]:
    """The switches that mean something for a preset."""
    has_faces = cassino.Card.parse("KS") in preset.pack.cards
    means_something = {
        "royal": has_faces and preset.values is cassino.CLASSIC.values,
        "draw": not preset.draw,
        "sweeps": preset.scoring.sweep > 0,
        "simple": preset.building,
    }
    return [switch for switch, shown in means_something.items() if shown]


def title_of(rules: cassino.Rules) -> str:
    return _titles().get(rules, "Cassino with house rules")


@functools.cache
def _titles() -> dict[cassino.Rules, str]:
    """The database keeps only rules. They are named by the first choice that leads to them."""
    titles: dict[cassino.Rules, str] = {}
    for preset in PRESETS:
        for royal, draw, no_sweeps, simple in itertools.product((False, True), repeat=4):
            options = Options(royal, draw, not no_sweeps, simple, preset)
            titles.setdefault(options.rules(), options.title())
    return titles
