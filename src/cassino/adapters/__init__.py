"""Cassino for machine-learning and game-theory libraries. Import the module that you need.

``actions`` and ``observations`` put moves and views into numbers, and need no extra.
``gymnasium``, ``pettingzoo`` and ``openspiel`` are built on those two, and each needs the extra of
its name.
"""

__all__: list[str] = []

# For each extra: its package, and where that can be installed.
_EXTRAS = {
    "gymnasium": ("gymnasium", ""),
    "pettingzoo": ("pettingzoo", ", on Python 3.11 to 3.14"),
    "openspiel": ("open-spiel", ", on Python 3.11 to 3.14 (not on Intel Macs or Windows on Arm)"),
}


def _missing_extra(extra: str, error: ModuleNotFoundError) -> ModuleNotFoundError:
    """The error that tells the user what to install for an adapter."""
    package, where = _EXTRAS[extra]
    return ModuleNotFoundError(
        f"cassino.adapters.{extra} needs {package}{where}. "
        f'Install the "{extra}" extra, or: pip install {package}',
        name=error.name,
    )
