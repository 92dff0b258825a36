"""Every example in the README, the manual and the docstrings runs, and prints what it shows."""

import doctest
import enum
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import cassino
import cassino.bots

ROOT = Path(__file__).parent.parent
PACKAGE = Path(cassino.__file__).parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [
    ".".join(("cassino", *path.relative_to(PACKAGE).with_suffix("").parts))
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# The adapters' packages are not installed on every Python that the core is tested on.
OPTIONAL = {"gymnasium": "gymnasium", "pettingzoo": "pettingzoo", "openspiel": "pyspiel"}


class PublicNames(doctest.OutputChecker):
    """Examples name an error by its public path."""

    def check_output(self, want, got, optionflags):
        named, raised = (re.match(r"cassino\.[\w.]+(?=:)", text) for text in (want, got))
        if named and raised and pkgutil.resolve_name(named[0]) is pkgutil.resolve_name(raised[0]):
            got = named[0] + got[raised.end() :]
        return super().check_output(want, got, FLAGS)


def run(test):
    report = []
    runner = doctest.DocTestRunner(PublicNames(), verbose=False)
    failed, _ = runner.run(test, out=report.append, clear_globs=False)
    assert not failed, "".join(report)


def skip_without_extras(text):
    for word, package in OPTIONAL.items():
        if re.search(rf"adapters(\.| import ){word}", text):
            pytest.importorskip(package)
    if "import resvg_py" in text:
        pytest.importorskip("resvg_py")


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    skip_without_extras(name)
    module = importlib.import_module(name.removesuffix(".__init__"))
    public = {name: getattr(cassino, name) for name in cassino.__all__}
    tests = doctest.DocTestFinder().find(
        module, globs={**vars(module), **public, "cassino": cassino}
    )
    assert any(test.examples for test in tests)
    for test in tests:
        run(test)


@pytest.mark.parametrize("package", [cassino, cassino.bots], ids=lambda package: package.__name__)
def test_every_public_function_and_class_has_an_example(package):
    public = {name: getattr(package, name) for name in package.__all__}
    lacking = [
        name
        for name, thing in public.items()
        if (inspect.isfunction(thing) or inspect.isclass(thing))
        and not isinstance(thing, enum.EnumMeta)
        and not doctest.DocTestParser().get_examples(thing.__doc__ or "")
    ]
    assert lacking == []


def python_blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if python_blocks(p)], ids=lambda p: p.name)
def test_pages(page, tmp_path, monkeypatch):
    """The blocks of a page run in order in one namespace, which starts empty."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__manual__"}
    for language, code in python_blocks(page):
        skip_without_extras(code)
        if language == "python":
            exec(compile(code, str(page), "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            run(test)
            names = test.globs
