"""Imports point one way, and name only what the package declares."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import tweetspacy

ROOT = Path(tweetspacy.__file__).parent
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}
DEVELOPERS_EXTRAS = {"dev", "benchmark", "training"}
# Each of these may import only the others that are named for it. `cli` may import any.
LAYERS = {
    "text": "",
    "values": "",
    "learning": "values",
    "readers": "text values learning",
    "components": "text values learning readers",
    "store": "text values",
    "mining": "values",
    "topics": "text values mining",
    "export": "text values store",
    "networks": "export",
    "study": "text values store networks",
    "report": "text values store mining networks study",
    "api": "values components",
    "corpus": "text values learning readers components store mining topics export study report",
}


def imported(node):
    """The modules that some code imports when it runs, late imports among them."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (own.name for own in child.names)
        elif isinstance(child, ast.ImportFrom):
            names = (f"{child.module}.{own.name}" for own in child.names)
            yield from (name if name in FILES else child.module for name in names)
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from imported(child)


IMPORTS = {name: set(imported(ast.parse(path.read_bytes()))) for name, path in FILES.items()}


def part(module):
    return [*module.split("."), ""][1]


def test_neither_modules_nor_packages_import_in_a_circle():
    parts = {}
    for module, names in IMPORTS.items():
        parts.setdefault(part(module), set()).update(map(part, names & FILES.keys()))
    for graph in (IMPORTS, {name: own - {name} for name, own in parts.items()}):
        assert set(TopologicalSorter(graph).static_order()) >= graph.keys()


def test_a_layer_imports_only_its_own_neighbours():
    wrong = [
        (module, name)
        for module, names in IMPORTS.items()
        for name in names & FILES.keys()
        if part(module) in LAYERS and part(name) in {*LAYERS, "cli"} - {part(module)}
        if part(name) not in LAYERS[part(module)].split()
    ]
    assert wrong == []


def test_every_imported_package_is_declared():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for_users = (own for name in extras.keys() - DEVELOPERS_EXTRAS for own in extras[name])
    declared = set(map(plain, [*project["dependencies"], *for_users]))
    outside = {name.partition(".")[0] for names in IMPORTS.values() for name in names}
    outside -= {"tweetspacy", *sys.stdlib_module_names}
    owners = packages_distributions()
    assert [n for n in outside if not declared & set(map(plain, owners.get(n, [n])))] == []
