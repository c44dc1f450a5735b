import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from tweetspacy.components.base import Batch
from tweetspacy.components.normalizer import features
from tweetspacy.components.normalizer.candidates import shrink
from tweetspacy.errors import ConfigError

CHANGED = {
    "c u tmrw pls": "see you tomorrow please",
    "so coooold": "so cold",
    "goooood speed": "good speed",
    "late agian, sorry!": "late again, sorry!",
    "a stone brige": "a stone bridge",
    "see you tomorow": "see you tomorrow",
    "the harbuor is closed": "the harbour is closed",
    "we cometogether": "we come together",
    "im walkin home": "i am walking home",
    "I can’t, we won't": "i can not, we will not",
    "we're gonna wait": "we are going to wait",
    "thats it, let's go": "that's it, let us go",
    "they ain't here": "they are not here",
    "PLS wait, SOOOO tired": "please wait, so tired",
    "salt &amp; vinegar &lt;3": "salt & vinegar <3",
    "thanks 4 the tea": "thanks for the tea",
    "my lil brother waited 4 hrs 4 this": "my little brother waited 4 hours for this",
    "𝐥𝐨𝐯𝐞 it, 𝗦𝗢𝗢𝗢 ＨＡＰＰＹ, ½ m²": "love it, so happy, ½ m²",
    "u r right": "you are right",
    "ʟᴏᴠᴇ t̶e̶a̶": "love tea",
    "its a long way": "it's a long way",
    "i left cause i was cold": "i left because i was cold",
}
UNCHANGED = [
    "#weekend doodle time",
    "the whys and hows",
    "covid in Wuhan, N95 masks and doomscrolling",
    "no ppe at the centre, my favourite colour",
    "take vitamin c as plan b",
    "the U.S. made a u-turn",
    "RT @fernvolt_x9: lol idk",
    "he was ill this week",
    "my ticket id",
    "floods cause people to ask on cause of loss",
    "the cause of the fire and its effects",
    "stay 2m apart for 2 weeks or 4 days",
    "met Priya Thorley and Lil Wayne in Leeds",
    "been waiting 4 hours now, need 2 bags",
    "an rn at the icu took a u turn",
    "my mom is a rn at gate 4 with the crew",
    "lil wayne and da vinci",
    "the R number and the BBC",
    "le persone sono positive da ieri",
    "the river is peopl…",
    "what?!?! no...",
    "£5 — “fine”",
]


@pytest.mark.parametrize(("text", "expected"), CHANGED.items())
def test_noisy_words_change(nlp, text, expected):
    assert nlp(text)._.normalized == expected


@pytest.mark.parametrize("text", UNCHANGED)
def test_right_words_stay(nlp, text):
    assert nlp(text)._.normalized == text.lower()


def test_spacys_tokenizer_gives_the_same_text(make):
    nlp = make(ours=False)
    for text, expected in [*CHANGED.items(), *((text, text.lower()) for text in UNCHANGED)]:
        assert nlp(text)._.normalized == expected


def test_given_words(nlp):
    words = ["im", "gonna", "say", "i", "dont", "and", "don't", "ca", "n't"]
    norms = [token.norm_ for token in nlp(Doc(nlp.vocab, words))]
    assert norms == ["i'm", "going to", "say", "i", "don't", "and", "don't", "can", "not"]


@pytest.mark.parametrize("link", ["https://t.co/Qw7Zk2LmXa", "example.com/TimeTable?a=1&copy=2"])
def test_a_link_keeps_its_case(nlp, link):
    doc = nlp(f"See {link}")
    assert (doc[1].norm_, doc._.normalized) == (link, f"see {link}")


@pytest.mark.parametrize(
    ("setting", "text", "expected"),
    [
        ("abbreviations", "idk lol", "i don't know laughing out loud"),
        ("emoticons", "home :)", "home smile"),
        ("punctuation", "home!!! now??", "home! now?"),
        ("american", "my favourite colour", "my favorite color"),
    ],
)
def test_an_option_changes_only_its_own_words(make, nlp, setting, text, expected):
    optional = make(**{setting: True})
    assert optional(text)._.normalized == expected
    assert nlp(text)._.normalized == text
    assert optional("so coooold")._.normalized == "so cold"


def test_a_typo_is_looked_up_once(make, monkeypatch):
    asked, propose = [], features.propose
    monkeypatch.setattr(features, "propose", lambda *args: asked.append(args[0]) or propose(*args))
    docs = make().pipe(["an umbrelkla"] * 50, batch_size=7)
    assert {doc._.normalized for doc in docs} == {"an umbrella"}
    assert asked == ["umbrelkla"]


def test_many_runs_give_few_spellings():
    assert len(list(shrink("aabbccddeeffgghhiijjkkllmmnn"))) <= 32


def test_threads_agree(make):
    nlp = make()
    docs = [nlp.make_doc(text) for text in [*CHANGED] * 10]
    with ThreadPoolExecutor(4) as pool:
        results = [doc._.normalized for doc in pool.map(nlp, docs)]
    assert results == [*CHANGED.values()] * 10


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"aio u2'’&;#@/-.\nİß😷", "nt", "let", "http://", "&#0;"])))
def test_any_text_gets_norms_and_keeps_them_on_a_second_pass(nlp, pieces):
    doc = nlp("".join(pieces))
    norms = [token.norm_ for token in doc]
    assert all(norms)
    assert [token.norm_ for token in nlp(doc)] == norms


def test_the_column_is_null_unless_a_word_changed(nlp):
    texts = ["Back tmrw", "", "Jo’s TEA &amp; cake https://t.co/Ab", "don't"]
    rows = nlp.get_pipe("tweet_normalizer").contribution().rows(Batch(list(nlp.pipe(texts))))
    assert rows.values == {"normalized": ["back tomorrow", None, None, "do not"]}


def test_a_used_component_pickles(make):
    nlp = make(abbreviations=True)
    nlp("idk tmrw")
    assert pickle.loads(pickle.dumps(nlp))("idk tmrw")._.normalized == "i don't know tomorrow"


@pytest.mark.parametrize(
    ("lang", "config", "message"),
    [
        ("en", {"method": "magic"}, "learned, paper"),
        ("en", {"enchant": "en_US"}, 'method = "paper"'),
        ("de", {}, "de_DE"),
    ],
)
def test_wrong_settings_are_explained(lang, config, message):
    with pytest.raises(ConfigError, match=message):
        spacy.blank(lang).add_pipe("tweet_normalizer", config=config)
