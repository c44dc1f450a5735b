import json
import random

import numpy as np
import pytest

from tweetspacy.networks.drawing import layout
from tweetspacy.networks.graph import Network
from tweetspacy.report.page import render
from tweetspacy.study import Study, StudyOptions
from tweetspacy.study.actors import concentration, domains
from tweetspacy.study.communities import community_rows
from tweetspacy.text.pseudonyms import Pseudonyms


@pytest.fixture(scope="module")
def camps(annotated):
    """Two camps of 30 accounts, each with its own leader, hashtag and tone."""
    rng, sides = random.Random(0), (("red", "negative"), ("blue", "positive"))
    tweets = [
        {"text": f"{side} w{n}" + f" #{side}" * (n % 2), "author": f"zq_{side}{n % 30}"}
        | {"sentiment": tone}
        for side, tone in sides
        for n in range(90)
    ]
    store = annotated(tweets)
    for n, tweet in enumerate(tweets, 1):
        side = tweet["text"].split()[0]
        named = json.dumps([f"zq_{side}boss", f"zq_{side}{rng.randrange(30)}"])
        links = json.dumps([f"https://zq_{side}.example.org/zq_{n}", "https://t.co/a"])
        store.db.execute("UPDATE tweets SET mentions = ?, links = ? WHERE n = ?", [named, links, n])
    return store


def test_concentration_and_sites(camps):
    rows = {row["kind"]: row for row in concentration(Study(camps))}
    assert rows["authors"]["make_half"] == 30
    assert rows["authors"]["top_10"] == pytest.approx(1 / 6)
    assert rows["authors"]["gini"] == pytest.approx(0)
    assert (rows["mentioned"]["total"], rows["mentioned"]["make_half"]) == (360, 2)
    assert [(row["value"], row["tweets"]) for row in domains(Study(camps))] == [
        ("example.org", 180)
    ]


def test_a_community_has_its_leader_hashtags_and_tone(camps):
    rows = community_rows(Study(camps))
    assert {(r["leaders"][0], *r["hashtags"], r["sentiment_negative"]) for r in rows} == {
        ("zq_redboss", "#red", 1),
        ("zq_blueboss", "#blue", 0),
    }


def test_the_report_names_accounts_only_as_the_options_allow(camps):
    def report(**options):
        page = render(Study(camps, options=StudyOptions(**options)))
        assert not page.problems
        return page.html

    assert "zq_redboss" in report()
    pseudonyms = Pseudonyms(b"k" * 8)
    page = report(pseudonyms=pseudonyms)
    assert "Who mentions whom" in page and pseudonyms.of("zq_redboss") in page
    assert "zq_" not in page
    assert "zq_" not in report(examples=False)


def test_no_two_nodes_are_drawn_in_one_place():
    network = Network.of_ties((hub, f"{hub}{n}") for hub in "abc" for n in range(8))
    places = layout(network, network.communities)
    apart = np.linalg.norm(places[:, None] - places, axis=2) + np.eye(len(places))
    assert apart.min() > 0.02 * np.ptp(places)
