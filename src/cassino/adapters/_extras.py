"""What to say when an adapter's package is not installed."""


def missing_extra(
    extra: str, package: str, error: ModuleNotFoundError, *, pythons: str = "3.11 or later"
) -> ModuleNotFoundError:
    return ModuleNotFoundError(
        f"cassino.adapters.{extra} needs {package}, on Python {pythons}. "
        f'Install the "{extra}" extra, or: pip install {package}',
        name=error.name,
    )
