"""Folders in the layout of PAN's author-profiling tasks: `AUTHOR.xml` files and `truth.txt`."""

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from tweetspacy.errors import InputError

_SEPARATOR = ":::"
_HEADERS = ("author", "id")
_SPELLINGS = {
    "gender": re.compile(r"male|female|m|f|unknown|", re.IGNORECASE),
    "age": re.compile(r"\d+-(\d+|xx)|\d+s|unknown|", re.IGNORECASE),
}


def author_files(path: Path) -> dict[str, Path]:
    """Author -> file, for a PAN folder or one author's file. Empty for anything else."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return {f.stem: f for f in files if f.suffix.lower() == ".xml" and not f.name.startswith(".")}


def refuse_parents(paths: Sequence[Path]) -> None:
    """PAN's archives hold a folder for each language, and no model suits them all."""
    for path in paths:
        if path.is_dir() and not author_files(path):
            inner = [str(sub) for sub in sorted(path.glob("*/")) if author_files(sub)]
            if inner:
                raise InputError(f"{path} holds PAN folders. Choose from: {', '.join(inner)}.")


def read_documents(path: Path) -> list[str]:
    """The tweets in one author's file."""
    try:
        root = ElementTree.parse(path).getroot()
    except DefusedXmlException as error:
        raise InputError(
            f"{path} declares XML entities, which are refused. Remove them."
        ) from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path} is not valid XML: {error}. Mend or remove it.") from error
    if root.tag != "author":
        raise InputError(f"{path} is not a PAN author file: it holds <{root.tag}>, not <author>.")
    return ["".join(document.itertext()) for document in root.iter("document")]


def read_truth(folder: Path) -> list[tuple[str, str, dict[str, str]]]:
    """Each line of `truth.txt`: where it is, its author, and trait -> label."""
    path = folder / "truth.txt"
    if not path.is_file():
        raise InputError(
            f"{folder} has no truth.txt, so no labels. `tweetspacy profile` needs none."
        )
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text ({error.reason}). Save it as UTF-8.") from error
    rows = {
        f"{path}, line {number}": [field.strip() for field in line.split(_SEPARATOR)]
        for number, line in enumerate(lines, 1)
        if line.strip()
    }
    if not rows:
        raise InputError(f"{path} is empty. It needs lines such as AUTHOR:::female:::gulf.")
    start, first = next(iter(rows.items()))
    for place, fields in rows.items():
        if len(fields) < 2 or len(fields) != len(first):
            raise InputError(
                f"{place}: found {len(fields)} field(s). Every line needs an author and the same "
                "traits, as in AUTHOR:::female:::gulf."
            )
    if first[0].lower() in _HEADERS:
        names = [name.lower() for name in rows.pop(start)[1:]]
    else:
        names = _trait_names(list(zip(*rows.values(), strict=True))[1:])
    return [(place, row[0], dict(zip(names, row[1:], strict=True))) for place, row in rows.items()]


def _trait_names(columns: Sequence[Sequence[str]]) -> list[str]:
    """PAN's files have no header, and their columns vary from year to year."""
    names: list[str] = []
    for number, labels in enumerate(columns, 1):
        spelled = [name for name, form in _SPELLINGS.items() if all(map(form.fullmatch, labels))]
        choices = [*spelled, "variety", f"trait{number}"]
        names.append(next(name for name in choices if name not in names))
    return names
