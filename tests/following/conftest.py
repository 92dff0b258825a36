import pytest


@pytest.fixture
def typing(monkeypatch):
    """Type these lines, and then end the input. What it returns gives the lines left over."""

    def type_in(lines):
        left = iter(lines)

        def answer(prompt):
            print(prompt)
            if (line := next(left, None)) is None:
                raise EOFError
            return line

        monkeypatch.setattr("builtins.input", answer)
        return left

    return type_in
