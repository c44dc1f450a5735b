import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tweetspacy.networks.files import WRITERS, write_nodes
from tweetspacy.networks.graph import Network
from tweetspacy.store import open_store
from tweetspacy.study import Study
from tweetspacy.study.networks import build_network

TWEETS = [
    {"author": "zqann", "text": "@zqbo hi, says @zqcy", "mentions": '["zqbo", "zqcy", "ZQBO"]'},
    {"author": "zqann", "text": "well @zqBo", "mentions": '["zqBo"]', "country": "GB"},
    {"author": "zqdi", "text": "RT @zqann: @zqbo hi", "mentions": '["zqann", "zqbo"]'}
    | {"is_retweet": 1, "retweeted_author": "zqann"},
    {"author": "zqcy", "text": "well", "is_retweet": 1, "retweet_of": "2"},
    {"text": "@zqbo who am I", "mentions": '["zqbo"]'},
]


def edges_of(db, kind):
    with open_store(db) as store:
        network = build_network(Study(store), kind)
    return {(network.names[a], network.names[b]): weight for a, b, weight in network.edges()}


def written(write, network):
    write(network, stream := io.BytesIO())
    return stream.getvalue()


def test_edges_run_from_the_sender(make_store):
    db = make_store(TWEETS)
    assert edges_of(db, "mention") == {("zqann", "zqbo"): 2, ("zqann", "zqcy"): 1}
    assert edges_of(db, "retweet") == {("zqdi", "zqann"): 1, ("zqcy", "zqann"): 1}
    assert edges_of(db, "reply") == {("zqann", "zqbo"): 1}
    make_store([{"author": "zqed", "text": "yes", "reply_to": "1"}])
    assert edges_of(db, "reply") == {("zqed", "zqann"): 1}


@pytest.mark.parametrize("ending", [".gexf", ".graphml"])
def test_any_name_stays_text_in_xml(ending):
    names = ['"/><x>&amp;', "a\x00", "a\x01", "عمر"]
    network = Network.of_ties([(names[0], other) for other in names[1:]])
    root = ElementTree.fromstring(written(WRITERS[ending], network))
    ids = [node.get("id") for node in root.findall(".//{*}node")]
    assert ids == [names[0], "a\\u0000", "a\\u0001", "عمر"]
    ends = [(edge.get("source"), edge.get("target")) for edge in root.findall(".//{*}edge")]
    assert ends == [(ids[0], other) for other in ids[1:]]


def test_a_name_is_no_formula_and_both_tables_spell_it_alike():
    network = Network.of_ties([("=1+1", "bo")])
    edges, nodes = (
        list(csv.DictReader(io.StringIO(written(write, network).decode("utf-8-sig"))))
        for write in (WRITERS[".csv"], write_nodes)
    )
    assert edges == [{"source": "'=1+1", "target": "bo", "weight": "1", "type": "Directed"}]
    assert [(node["id"], node["in_degree"]) for node in nodes] == [("'=1+1", "0"), ("bo", "1")]


def test_the_command_filters_and_pseudonymizes_all_that_it_writes(make_store, command, tmp_path):
    db, paths = make_store(TWEETS), (tmp_path / "n.gexf", tmp_path / "n.csv")
    options = ["--db", db, "-o", paths[0], "--nodes", paths[1], "--key", "a long secret", "--json"]
    done = command("network", "--kind", "mention", "--where", "country=GB", *options)
    assert json.loads(done.stdout)["edges"] == 1
    assert "zq" not in done.stdout + "".join(path.read_text("utf-8") for path in paths)


def test_an_empty_network_gives_its_reason_and_no_file(make_store, command, tmp_path):
    path = tmp_path / "n.csv"
    done = command("network", "--db", make_store(["@zqbo hello"]), "-o", path, ok=False)
    assert "no authors" in done.stderr
    assert not path.exists()
