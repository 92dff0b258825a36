import io
from typing import NamedTuple

import pytest

from cassino.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    """Gives lines; an entry that is a function is called in their place."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        for line in self.lines:
            if isinstance(line, str):
                return line + "\n"
            line()
        return ""


@pytest.fixture
def run(tmp_path, tmp_path_factory, monkeypatch, capsys):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("temporary")))

    def run(*arguments, typing=()):
        monkeypatch.setattr("sys.stdin", Keyboard(typing))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
