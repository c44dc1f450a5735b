import json

import pytest

from tweetspacy.corpus.annotate import annotate
from tweetspacy.store import open_store
from tweetspacy.text import handles
from tweetspacy.text.truncation import cut_at

LONG = "the ferry leaves the harbour " * 4


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        ("RT @b: so boring #G…", True),
        (LONG + "and then the old capt…", True),
        (LONG + "and capt... http://t.co/Ab1Cd2", True),
        (LONG + "and… https://t.co/Ab1Cd2", False),
        ("RT @b: so boring …", False),
        ("RT @b: well… no", False),
        ("so boring…", False),
    ],
)
def test_cut_at(text, is_cut):
    assert (cut_at(text) is not None) == is_cut


def test_a_cut_word_hashtag_or_handle_is_not_counted(make_store, query):
    texts = ["RT @b: boring #G…", "RT @b: a red fox saw the brown hate…", "boring #G…"]
    with open_store(make_store(texts), write=True) as store:
        annotate(store)
    tag, word, whole = (
        json.loads(row[0]) for row in query(store.path, "SELECT items FROM baskets")
    )
    assert "#g" not in tag and "boring" in tag and "#g" in whole
    assert "phrase:red fox" in word and not any("hate" in item for item in word)
    assert query(store.path, "SELECT anger FROM annotations WHERE tweet = 2") == [(0,)]
    assert handles.mentions("RT @b: thanks @fer…") == ["b"]
    assert handles.links("RT @b: see http://t.co/Ab…") == []
