"""The paths format: a line for each word, `bits TAB word TAB count`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tweetspacy.errors import InputError
from tweetspacy.readers.textfile import numbered_lines

FILE_NAME = "paths.txt"
MENTION = "<@MENTION>"
URL = "<URL>"
_LINE = re.compile(r" *([01]+) *\t([^\t]+)\t *(\d+)\s*")


class Cluster(NamedTuple):
    """A word's place in the tree of clusters, and how often the corpus had the word."""

    path: str
    frequency: int


def read_clusters(path: str | Path) -> dict[str, Cluster]:
    """Word -> cluster, from a paths file or from a folder that `train clusters` wrote."""
    path = Path(path) / FILE_NAME if Path(path).is_dir() else path
    clusters = {}
    for number, line in numbered_lines(path):
        if found := _LINE.fullmatch(line):
            clusters[found[2]] = Cluster(found[1], int(found[3]))
        elif line.strip():
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not a cluster entry. Write a path of 0s "
                "and 1s, a word and a count, with tabs between them."
            )
    if not clusters:
        raise InputError(f"{path} holds no clusters. Make some with `tweetspacy train clusters`.")
    return clusters


def write_clusters(clusters: Mapping[str, Cluster], folder: str | Path) -> Path:
    """Write a paths file into the folder, each cluster's commonest words first."""
    ordered = sorted(clusters.items(), key=lambda item: (item[1].path, -item[1].frequency, item[0]))
    path = Path(folder) / FILE_NAME
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"{bits}\t{word}\t{count}\n" for word, (bits, count) in ordered)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return path
