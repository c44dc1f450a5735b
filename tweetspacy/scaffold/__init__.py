"""Write a new plugin package from the files in `template/`."""

import re
from pathlib import Path
from string import Template

from tweetspacy.errors import InputError

_TEMPLATE = Path(__file__).parent / "template"
_PLACES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "__init__.py": "tweetspacy_$name/__init__.py",
    "component.py": "tweetspacy_$name/component.py",
    "factory.py": "tweetspacy_$name/factory.py",
    "hooks.py": "tweetspacy_$name/hooks.py",
    "pipeline.cfg": "tweetspacy_$name/pipeline.cfg",
    "example.cfg": "$name.cfg",
    "tests.py": "tests/test_$name.py",
}


def write_plugin(name: str, folder: Path) -> Path:
    """Make the package `tweetspacy-<name>` inside `folder`, and return its path."""
    stem = re.sub(r"^tweetspacy[-_]", "", name.lower()).replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", stem):
        raise InputError(f"{name!r} cannot name a plugin. Use letters, digits and hyphens.")
    values = {"name": stem, "package": f"tweetspacy-{stem.replace('_', '-')}"}
    root = folder / values["package"]
    if root.exists():
        raise InputError(f"{root} already exists. Choose another name or --folder.")
    for source, place in _PLACES.items():
        path = root / Template(place).substitute(values)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = (_TEMPLATE / f"{source}.tmpl").read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(values), encoding="utf-8")
    return root
