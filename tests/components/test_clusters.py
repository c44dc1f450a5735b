import json
from itertools import combinations, product

import pytest
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.components.clusters import read_clusters, write_clusters
from tweetspacy.components.clusters.induce import induce_clusters
from tweetspacy.errors import InputError

CLASSES = [("the", "my"), ("cat", "dog", "owl"), ("ran", "hid", "sang"), ("@ada", "@bo")]
TEXTS = [" ".join(words).title() for words in product(*CLASSES)]


def test_words_with_the_same_neighbours_share_a_cluster(tmp_path):
    clusters = induce_clusters(iter([*TEXTS, "the\nyak"]), clusters=4)
    groups = {}
    for word, cluster in clusters.items():
        groups.setdefault(cluster.path, set()).add(word)
    expected = [*map(sorted, CLASSES[:3]), ["<@MENTION>"]]
    assert sorted(map(sorted, groups.values())) == sorted(expected)
    assert not any(b.startswith(a) for a, b in combinations(sorted(groups), 2))
    assert clusters["the"].frequency == 19
    assert read_clusters(write_clusters(clusters, tmp_path)) == clusters


def test_too_little_text_is_refused():
    for texts in (TEXTS, []):
        with pytest.raises(InputError, match="too few for 500"):
            induce_clusters(texts)


def test_a_malformed_file_gets_its_line(tmp_path):
    (tmp_path / "paths.txt").write_text("01\tcat\t3\n\ndog\t01\t3\n")
    with pytest.raises(InputError, match=r"paths\.txt, line 3"):
        read_clusters(tmp_path)


def test_the_command(tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(["text", *TEXTS]))
    words = ["train", "clusters", str(tmp_path / "a.csv"), "-o", str(tmp_path), "--clusters", "4"]
    result = CliRunner().invoke(build_app(), [*words, "--json"], catch_exceptions=False)
    assert json.loads(result.stdout)["words"] == len(read_clusters(tmp_path)) == 9
