"""What the person who runs the server can choose."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """Each field is the command-line option of that name; `--help` explains them."""

    host: str = "127.0.0.1"
    port: int = 8000
    origin: tuple[str, ...] = ()
    database: Path = Path("cassino-web.sqlite3")
    keep_days: float = 7.0
    max_games: int = 10_000
    pause: float = 1.8
    rate: float = 20.0

    @property
    def keep_seconds(self) -> float:
        return self.keep_days * 24 * 60 * 60
