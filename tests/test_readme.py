"""The README's picture and links work in the repository, and on PyPI once the address is set."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
MANUAL = "https://example.org/en/stable"


def links(text):
    return re.findall(r"\]\((.+?)\)", text)


def shown_on_pypi(project, address_line):
    pytest.importorskip("hatchling")
    pytest.importorskip("hatch_fancy_pypi_readme")
    for name in ("README.md", "LICENSE", "src/cassino/_common.py"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, project / name)
    settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    settings = re.sub(r"(?m)^(# )?Documentation *=.*", address_line, settings)
    (project / "pyproject.toml").write_text(settings, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "hatchling", "metadata", "readme"]
    return subprocess.check_output(command, cwd=project, encoding="utf-8")


def test_each_link_leads_to_a_file():
    assert links(README)[0] == "docs/table.svg"
    assert [link for link in links(README) if not (ROOT / link.partition("#")[0]).is_file()] == []


def test_every_page_of_the_manual_is_linked():
    pages = {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
    assert pages - set(links(README)) == {"docs/index.md"}


def test_without_an_address_only_the_install_command_differs(tmp_path):
    expected = README.replace("pip install .  # in a checkout", "pip install cassino")
    assert shown_on_pypi(tmp_path, "").strip() == expected.strip() != README.strip()


@pytest.mark.parametrize("line", [f'Documentation = "{MANUAL}"', f"Documentation='{MANUAL}/' # it"])
def test_with_an_address_every_link_leads_into_the_manual(tmp_path, line):
    shown = shown_on_pypi(tmp_path, line)
    picture, *pages = links(shown)
    assert picture == f"{MANUAL}/_images/table.svg"
    assert pages == [
        link.replace("docs", MANUAL, 1).replace(".md", ".html") for link in links(README)[1:]
    ]
    assert shown.split()[-1] == README.split()[-1]
