import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetspacy import tokenize
from tweetspacy.components.tokenizer import KINDS, kind_of
from tweetspacy.components.tokenizer.splitter import Splitter

# Invented and model-labelled.
CASES = (Path(__file__).parent / "cases.jsonl").read_text("utf-8").split("\n")[:-1]

PARTS = """a b k x D p The it im Dr www com pm URL7 xD café 3 10 . .. , : ; ! ? … ( ) " “ ” ‘ ' ’
    - _ / # @ $ & * < > = &amp; &lt; https:// https://t.co/Ab1 😂 🏽 🇳
    \u200d \ufe0f \u20e3 م َ n't""".split()  # noqa: SIM905
chunks = st.lists(st.sampled_from(PARTS), min_size=1, max_size=5).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=400, database=None)


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["kind"])
def test_cases(case):
    assert tokenize(case["text"]) == case["tokens"]


@pytest.mark.parametrize(
    "tokens",
    [
        "🚨|ROAD CLOSED",
        "dial #️⃣|now",
        "12|3️⃣",
        "parcel 73920184655021",
        "an expert on the saxophone",
        "READ_DOCS_NOW",
        "mañana nieva|⛄",
        "attached poster.png",
        "https://t.co/Hh3Vb9RtPe|'s layout",
        "https://example.org/a|" + "." * 40,
        "https://t.co/Hh3Vb9RtPe|" + "?" * 60,
        "https://t.co/Hh3Vb9RtPe|https://t.co/Qw7Zk2LmXa",
        "#news|https://t.co/Qw7Zk2LmXa",
        "look|pic.twitter.com/Qw7Zk2LmXa",
        "(|https://example.org/wiki/Kelp_(food)|)",
        "https://example.org/?a=1&amp;b=2|&gt;",
        "HTTPS://EXAMPLE.ORG/A|.",
        "it ended|.|In time",
        "salt|&amp;|vinegar|;",
        "Q&amp;A at 9.30|am",
        "COVID-19|'s long|-|term re-entry",
        "its tail is 2day|’s",
        "gon|na do|nt ca|n't can|not do|nʼt",
        "o'clock rock'n'roll",
        "'|hello|'",
        "f**k|!?!",
        "see|:|3.5",
        "pic|:|@fernvolt_x9",
        "@fern@example.social @fern.bsky.social|:",
        "كيف حالك|؟ ١٢٫٥|٪",
        "नमस्ते दुनिया|।",
        "★\ufe0f|new",
    ],
)
def test_bars_and_spaces_divide_tokens(tokens):
    assert tokenize(tokens.replace("|", "")) == tokens.replace("|", " ").split()


@pytest.mark.parametrize(
    ("kind", "examples"),
    {
        "word": "cat n't 's café b4 21st COVID-19 U.S. poster.png مرحبا URL xDay",
        "url": "https://t.co/Ab1 www.example.org example.com/a URL34 HTTPURL",
        "email": "desk@example.org",
        "mention": "@fern_9 @USER12 @USER",
        "hashtag": "#a #2020vision #صباح_الخير #தமிழ் ＃日本",
        "cashtag": "$QZXV",
        "emoji": "😂 👩🏽‍🔬 🇳🇿 1️⃣ #️⃣ ❤️ ℹ️",
        "emoticon": ":) :-( xD XD <3 &lt;3 ^_^ D:",
        "number": "3 12,400 10:30 #4 ١٢ 2031-03-14",
        "punct": ". ... ؟ ( &amp; &quot; # @",
        "symbol": "$ + &gt; &eacute; &#128514; \u200d",
    }.items(),
)
def test_kinds(kind, examples):
    assert {token: kind_of(token) for token in tokenize(examples)} == dict.fromkeys(
        examples.split(), kind
    )


def test_a_stray_joiner_pulls_in_no_whitespace():
    assert tokenize("rain\t\u200dsoon") == ["rain", "\u200d", "soon"]


def test_a_lone_surrogate_becomes_the_replacement_character():
    assert tokenize("cut\ud83d off") == ["cut", "\ufffd", "off"]


@seeded
@given(st.text() | chunks)
def test_tokens_spell_the_text(text):
    tokens = tokenize(text)
    assert "".join(tokens) == "".join(text.split())
    assert all(token.split() == [token] and kind_of(token) in KINDS for token in tokens)


def test_short_cuts_agree_with_the_scanner():
    cores = "the The THE Dr dr im Im cannot xD XDD www com café #a #A1_ @a @9 12 https://t.co/Ab1"
    cores += " em نعم aℹ doʼs http://t.co/Ab1 http://a.b/c?d=e https://a.b/http://c"
    splitter = Splitter()
    for before in ("", *'"(“‘'):
        for core in cores.split():
            for after in ("", *'.,:;!?…)"”', "...", "?!", ").", '",', ":)", "'s", "’s."):
                chunk = before + core + after
                assert splitter.split(chunk) == splitter.scan(chunk)


def test_no_repeated_pattern_makes_it_hang():
    # With any quadratic pattern this would run for many minutes.
    script = """
import sys
from tweetspacy import tokenize
for unit in ("k.", "a@", "1.", "1:", "-=", "a-", "_", ":(", "#1", "a'", "&amp;", "\\u200d", "a*"):
    for start in ("", "http://"):
        text = start + unit * 15_000 + "1\\u20e3"
        assert "".join(tokenize(text)) == text
assert "spacy" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
