"""What to say when an adapter's package is not installed."""

_NEEDS = {
    "gymnasium": ("gymnasium", ""),
    "pettingzoo": ("pettingzoo", ", on Python 3.11 to 3.14"),
    "openspiel": ("open-spiel", ", on Python 3.11 to 3.14 (not on Intel Macs or Windows on Arm)"),
}


def missing_extra(extra: str, error: ModuleNotFoundError) -> ModuleNotFoundError:
    package, where = _NEEDS[extra]
    return ModuleNotFoundError(
        f"cassino.adapters.{extra} needs {package}{where}. "
        f'Install the "{extra}" extra, or: pip install {package}',
        name=error.name,
    )
