"""Keep the API reference to what is public, and let it be nitpicky without a network."""

import ast
import builtins
import enum
import inspect
import pkgutil
import re

import attrs
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

import cassino
import cassino.bots
from cassino._engine.state import Position

# Users get these from the library and never make them, so their constructors are not shown.
RESULTS = {
    cassino.GameState,
    cassino.PlayerView,
    cassino.PublicView,
    cassino.TableBuild,
    cassino.Play,
    cassino.Deal,
    cassino.Scorecard,
    cassino.Selection,
    cassino.LegalMoves,
    cassino.Turn,
    cassino.Movement,
    cassino.RecordText,
    cassino.Settlement,
    cassino.IllegalMoveError,
    cassino.bots.BotError,
    cassino.bots.Estimate,
    cassino.bots.MatchResult,
    cassino.bots.Review,
    cassino.bots.Verdict,
}
SETTINGS = {"cassino.Rules", "cassino.Scoring"}
PARAMETER = r":param {}: (.*\n(?: .*\n)*)"
PROTOCOLS = {cassino.bots.Bot, cassino.bots.Adviser}
# Long types that autodoc spells out, and their own names.
ALIASES = {
    r"[~\w.]*Iterable\[[~\w.]*Card \| str\] \| [~\w.]*Card \| str": "~cassino.CardsLike",
    r"[~\w.]*ndarray\[tuple\[.*?\], [~\w.]*dtype(\[.*?\])\]": r"~numpy.typing.NDArray\1",
}
# Packages that the adapters name in their types, and whose manuals are not linked.
FOREIGN = {"numpy", "np", "gymnasium", "pettingzoo", "pyspiel", "hypothesis"}


def spell(default):
    if isinstance(default, attrs.Factory):
        default = default.factory()
    return str(default) if isinstance(default, enum.Enum) else repr(default)


def with_declared_defaults(signature, kind):
    """Autodoc reads defaults from the source, which for a generated constructor is attrs's own."""
    declared = {field.alias: field.default for field in attrs.fields(kind)}
    arguments = ast.parse(f"def f{signature}: pass").body[0].args

    def defaults(names):
        values = (declared[name.arg] for name in names)
        return [None if value is attrs.NOTHING else ast.Name(spell(value)) for value in values]

    arguments.defaults = list(filter(None, defaults(arguments.args)))
    arguments.kw_defaults = defaults(arguments.kwonlyargs)
    return f"({ast.unparse(arguments)})"


def with_aliases(types):
    for spelt_out, alias in ALIASES.items():
        types = types and re.sub(spelt_out, alias, types)
    return types


def tidy_signature(app, what, name, obj, options, signature, returns):
    signature, returns = with_aliases(signature), with_aliases(returns)
    if what in ("class", "exception"):
        if obj in RESULTS or obj in PROTOCOLS or issubclass(obj, enum.Enum):
            return "", None
        # A class that writes its own constructor has the generated one under this name.
        if signature and attrs.has(obj) and not hasattr(obj, "__attrs_init__"):
            return with_declared_defaults(signature, obj), returns
    if signature and "Unpack" in signature:
        return "(**changes)", returns
    return signature, returns


def describe_fields(app, what, name, obj, options, lines):
    """Describe a field once, in its own entry. Its class describes it too, for `help`."""
    owner, _, field = name.rpartition(".")
    if what in ("class", "exception"):
        fields = r"\w+" if obj in RESULTS else f"(?:{'|'.join(inspect.get_annotations(obj))})"
        lines[:] = re.sub(PARAMETER.format(fields), "", "\n".join(lines)).split("\n")
    elif owner in SETTINGS and what == "attribute":
        found = re.search(PARAMETER.format(field), inspect.getdoc(pkgutil.resolve_name(owner)))
        lines[:] = [" ".join(found[1].split()), ""]


def resolve_outside(app, env, node, content):
    """Leave a name from outside the package as plain text, provided that it exists."""
    target = node["reftarget"]
    if node["refdomain"] != "py":
        return None
    if target.partition(".")[0] in FOREIGN or hasattr(builtins, target):
        return content
    if target.startswith("cassino"):
        # A type variable is part of a signature, and has no entry of its own.
        return content if re.search(r"\.(\w*T|\w*T_co)$", target) else None
    try:
        pkgutil.resolve_name(target)
    except (ImportError, AttributeError, ValueError):
        return None
    return content


class PublicData(SphinxDirective):
    """Document a constant as ``cassino.NAME``, with the docstring from its private module."""

    required_arguments = 1

    def run(self):
        module, _, name = self.arguments[0].rpartition(".")
        lines = ModuleAnalyzer.for_module(module).find_attr_docs()["", name]
        body = "".join(f"   {line}\n" for line in lines)
        return self.parse_text_to_nodes(f".. py:data:: {name}\n   :module: cassino\n\n{body}")


class SharedAttributes(SphinxDirective):
    """Document once what states and views inherit from their private base, as `GameState`'s."""

    def run(self):
        names = (name for name in vars(Position) if not name.startswith("_"))
        entries = (f".. autoproperty:: cassino.GameState.{name}\n" for name in names)
        return self.parse_text_to_nodes("".join(entries))


def setup(app):
    app.add_directive("autosharedattributes", SharedAttributes)
    app.add_directive("autopublicdata", PublicData)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-docstring", describe_fields)
    app.connect("missing-reference", resolve_outside, priority=900)  # after intersphinx
    return {"parallel_read_safe": True}
