import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tweetspacy.errors import InputError
from tweetspacy.readers import Reject, Skip, Tweet, jsonstream, read_tweets

PROPERTY = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
ID = "1240000000000000123"
WHEN = "Wed Mar 04 10:15:00 +0000 2020"
UTC = "2020-03-04T10:15:00Z"
FULL = "the river is rising at the old mill & the road is shut"
ESCAPED = FULL.replace("&", "&amp;")
CUT = "RT @fernvolt_x9: the river is ris…"


def v1(**fields):
    user = {"screen_name": "quillmoss", "location": "Leeds, England", "lang": "fr"}
    source = '<a href="https://example.org" rel="nofollow">Ink &amp; Quill</a>'
    tweet = {"id": 1.24e18, "id_str": ID, "created_at": WHEN, "text": ESCAPED, "lang": "en"}
    return tweet | {"user": user, "source": source, "truncated": False, "place": None} | fields


def graphql(**legacy):
    user = {"core": {"screen_name": "quillmoss"}, "location": {"location": "Leeds"}}
    return {
        "rest_id": ID,
        "core": {"user_results": {"result": user}},
        "legacy": {"full_text": ESCAPED, "created_at": WHEN, "lang": "en"} | legacy,
    }


V2 = {"id": ID, "text": ESCAPED, "created_at": "2020-03-04T10:15:00.000Z", "author_id": "7"}
USERS = {"users": [{"id": "7", "username": "quillmoss"}]}
REFERS = {"text": CUT, "referenced_tweets": [{"type": "retweeted", "id": "5"}]}
SHAPES = {
    "v1": v1(withheld_in_countries=["DE"]),
    "v1 extended": v1(text="the river… https://t.co/x", extended_tweet={"full_text": ESCAPED}),
    "v1 search": {"statuses": [v1()], "search_metadata": {"count": 1}},
    "v1 premium": {"results": [v1()], "next": "abc"},
    "v2 page": {"data": [V2], "includes": USERS | {"tweets": [{"id": "5", "text": "a parent"}]}},
    "v2 stream": {"data": V2, "includes": USERS, "matching_rules": [{"id": 1, "tag": ""}]},
    "v2 long": V2 | {"text": "the…", "note_tweet": {"text": FULL}, "author": USERS["users"][0]},
    "snscrape": {"id": int(ID), "date": UTC, "content": ESCAPED, "user": {"username": "quillmoss"}},
    "apify": {
        "id": ID,
        "text": FULL,
        "fullText": FULL[:20],
        "createdAt": WHEN,
        "author": {"userName": "quillmoss"},
    },
    "twint": {
        "id": int(ID),
        "created_at": "2020-03-04 15:45:00 IST",
        "timezone": "+0530",
        "username": "quillmoss",
        "tweet": FULL,
        "retweet": False,
    },
    "zeeschuimer": {"item_id": ID, "id": 1, "data": graphql() | {"promoted": False}},
    "timeline": {
        "data": {"home": {"instructions": [{"entries": [{"content": {"tweet": graphql()}}]}]}}
    },
    "gnip": {
        "id": f"tag:search.twitter.com,2005:{ID}",
        "body": FULL,
        "postedTime": UTC,
        "actor": {"preferredUsername": "quillmoss"},
    },
    "pandas": {
        "Tweet Id": {"0": int(ID)},
        "Text": {"0": FULL},
        "Datetime": {"0": 1583316900000},
        "Username": {"0": "quillmoss"},
    },
}
RETWEETS = {
    "v1": v1(text=CUT, retweeted_status={"text": "…", "extended_tweet": {"full_text": ESCAPED}}),
    "v2 page": {"data": [V2 | REFERS], "includes": {"tweets": [{"id": "5", "text": ESCAPED}]}},
    "v2 flat": V2 | {"text": CUT, "referenced_tweets": [{"type": "retweeted", "text": ESCAPED}]},
    "snscrape": {"id": ID, "rawContent": CUT, "retweetedTweet": {"rawContent": ESCAPED}},
    "graphql": graphql(full_text=CUT, retweeted_status_result={"result": {"tweet": graphql()}}),
    "mastodon": {"id": ID, "content": "", "spoiler_text": "", "reblog": {"content": ESCAPED}},
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("indent", [None, 2])
def test_each_tool_gives_the_same_tweet(read, shape, indent):
    [tweet] = read("a.json", json.dumps(SHAPES[shape], indent=indent) + "\n")
    assert (tweet.id, tweet.text, tweet.created_at) == (ID, FULL, UTC)
    assert (tweet.author, tweet.lang, tweet.is_retweet) == ("quillmoss", "en", False)


@pytest.mark.parametrize("shape", RETWEETS)
def test_a_retweet_has_the_whole_text_and_its_own_id(read, shape):
    [tweet] = read("a.jsonl", [RETWEETS[shape]])
    assert (tweet.id, tweet.text, tweet.is_retweet) == (ID, FULL, True)


def test_the_place_comes_before_the_profile(read):
    placed, unplaced = read("a.jsonl", [v1(place={"country_code": "NA"}), v1()])
    assert (placed.country, placed.country_source) == ("NA", "place")
    assert (unplaced.country, unplaced.country_source) == ("GB", "profile")
    assert (placed.source, placed.lang_source) == ("Ink & Quill", "file")


def test_escaping_is_undone_once(read):
    [tweet] = read("a.jsonl", [v1(text="&amp;lt; &lt;3 https://example.org/?a=1&copy=2")])
    assert tweet.text == "&lt; <3 https://example.org/?a=1&copy=2"


def test_mastodon_html_becomes_text(read):
    html = '<p>hi <a href="x">@<span>fern</span></a><br>1 &lt; 2</p><p>&amp;amp;</p>'
    toot = {"id": "1", "created_at": UTC, "account": {"acct": "moss@example.org"}}
    words, picture = read("a.json", [toot | {"content": html}, toot | {"content": ""}])
    assert (words.text, words.author) == ("hi @fern\n1 < 2\n\n&amp;", "moss@example.org")
    assert picture.text == ""


def test_bluesky(read):
    record = {"text": "salt &amp; vinegar", "createdAt": UTC, "langs": ["en-US"]}
    post = {"uri": "at://did:plc:a/app.bsky.feed.post/1", "author": {"handle": "a"}}
    post |= {"record": record}
    reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": {"handle": "b", "did": "d"}}
    commit = {"collection": "app.bsky.feed.post", "rkey": "1", "record": record}
    event = {"did": "did:plc:a", "kind": "commit", "commit": commit}
    like = event | {"commit": commit | {"collection": "app.bsky.feed.like"}}
    feed = {"feed": [{"post": post, "reply": {"parent": post}}, {"post": post, "reason": reason}]}
    own, repost, streamed, skipped = read("a.jsonl", [feed, event, like])
    assert (own.id, own.text, own.lang) == (streamed.id, "salt &amp; vinegar", "en")
    assert (repost.author, repost.is_retweet) == ("b", True)
    assert repost.id != own.id
    assert isinstance(skipped, Skip)


def test_notices_and_adverts_are_not_tweets(read):
    others = [{"delete": {"status": {"id": 1}}}, {"limit": {"track": 5}}, {"meta": {}}]
    others += [{"errors": [{"message": "Rate limit", "code": 88}]}]
    others += [{"data": graphql() | {"promoted": True}}]
    assert [type(record) for record in read("a.txt", [*others, v1()])] == [Skip] * 5 + [Tweet]


def test_bad_lines_are_rejected_and_the_rest_read(read):
    good = json.dumps(v1()).encode()
    lines = [good[40:], good, b"", good[:60], b'{"id": 3}', b'{"text": "\xff"}', b"[" * 10**6, good]
    records = read("a.jsonl", b"\n".join(lines))
    assert sum(isinstance(record, Tweet) for record in records) == 2
    rejects = {record.position: record for record in records if isinstance(record, Reject)}
    assert list(rejects) == ["line 1", "line 4", "line 5", "line 6", "line 7"]
    assert rejects["line 4"].record == good[:60].decode()
    assert "--encoding" in rejects["line 6"].reason
    assert "nested" in rejects["line 7"].reason


@pytest.mark.parametrize("layout", ["%s\n%s\n", "[%s, %s]"])
def test_half_an_emoji_a_nul_and_a_nan_stop_nothing(read, layout):
    odd = r'{"text": "rain \ud83d and\u0000fog", "user": {"location": "\udc4d"}, "score": NaN}'
    first, second = read("a.json", layout % (odd, json.dumps(v1())))
    assert (first.text, first.location, second.text) == ("rain \ufffd and fog", "\ufffd", FULL)


def test_an_array_goes_on_after_a_bad_record_and_keeps_a_cut_one(read):
    text = json.dumps([{"text": f"tweet {n}"} for n in range(4)], indent=2)
    records = read("a.json", text.replace('"tweet 1"', "tweet 1")[:-10])
    assert [type(record) for record in records] == [Tweet, Reject, Tweet, Reject]


def test_a_cut_off_gzip_keeps_what_came_before(read):
    lines = "".join(json.dumps({"id": n, "text": f"tweet {n * n}"}) + "\n" for n in range(3000))
    *tweets, last = read("a.jsonl.gz", gzip.compress(lines.encode())[:-2000])
    assert len(tweets) > 2000
    assert "cut off" in last.reason


def test_lists_stream_past_the_record_limit(read, monkeypatch):
    monkeypatch.setattr(jsonstream, "MAX_RECORD", 20_000)
    monkeypatch.setattr(jsonstream, "_CHUNK", 4096)
    tweets = [{"id": n, "text": f"tweet {n}"} for n in range(3000)]
    for document in (tweets, {"query": "rain", "statuses": tweets, "next": 2}):
        assert [t.id for t in read("a.json", json.dumps(document))] == list(map(str, range(3000)))
    huge = {"text": "a" * 30_000}
    with pytest.raises(InputError, match=r"record 2: .*limit"):
        read("a.json", json.dumps([tweets[0], huge]))
    assert [type(r) for r in read("a.jsonl", [tweets[0], huge, tweets[1]])] == [
        Tweet,
        Reject,
        Tweet,
    ]


def test_deep_nesting_is_refused(read):
    with pytest.raises(InputError, match="nested"):
        read("a.json", "[" * 100_000)


def test_an_unknown_shape_names_its_keys_and_the_option(read):
    records = [{"payload": {"words": FULL}, "n": 1}]
    with pytest.raises(InputError, match=r"payload, n.*--text-column"):
        read("a.jsonl", records)
    assert read("a.jsonl", records, columns={"text": "payload.words"})[0].text == FULL


def test_the_personal_archive(write, zipped, tmp_path):
    def script(name, key, *entries):
        return f"window.YTD.{name}.part0 = {json.dumps([{key: e} for e in entries], indent=2)}"

    own = {"id_str": "1", "created_at": WHEN, "retweeted": False}
    files = {
        "data/tweets.js": script("tweets", "tweet", own | {"full_text": CUT}),
        "data/tweets-part1.js": script(
            "tweets", "tweet", own | {"id_str": "2", "full_text": ESCAPED[:30] + "… https://t.co/x"}
        ),
        "data/community-tweet.js": script("community_tweet", "tweet"),
        "data/account.js": script("account", "account", {"username": "quillmoss"}),
        "data/profile.js": script("profile", "profile", {"description": {"location": "Oslo"}}),
        "data/note-tweet.js": script(
            "note_tweet", "noteTweet", {"createdAt": UTC, "core": {"text": FULL}}
        ),
        "data/direct-messages.js": script("direct_messages", "m", {"id": 1, "text": "private"}),
        "data/like.js": script("like", "like", {"tweetId": "9", "fullText": "not my own"}),
        "assets/js/en.json": '{"text": "Your archive"}',
    }
    for name, text in files.items():
        write(f"unzipped/{name}", text)
    folder = tmp_path / "unzipped"
    for path in (write("archive.zip", zipped(files)), folder):
        tweets = {(t.text, t.is_retweet, t.author, t.country) for t in read_tweets(path)}
        assert tweets == {(CUT, True, "quillmoss", "NO"), (FULL, False, "quillmoss", "NO")}
    with pytest.raises(InputError, match="not tweets"):
        list(read_tweets(folder / "data" / "direct-messages.js"))


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0&<b"), min_size=1)


@PROPERTY
@given(st.lists(TEXTS.filter(str.strip), min_size=1), st.sampled_from([None, 0, 2]), st.booleans())
def test_any_text_survives_any_layout(read, texts, indent, as_list):
    tweets = [{"text": text} for text in texts]
    parts = [tweets] if as_list else tweets
    content = "\n".join(json.dumps(part, indent=indent, ensure_ascii=False) for part in parts)
    assert [tweet.text for tweet in read("a.json", content)] == texts


KEYS = "text id user data includes tweets place lang created_at referenced_tweets post reason did"
KEYS += " kind commit record retweeted_status columns content source truncated timezone time"
KEYS += " uri value repo ops path collection by reply parent facets features entities urls mentions"
KEYS += " type actor object attributedTo to tag tweet status users id_str visibility account acct"
KEYS += " edit_history_tweet_ids in_reply_to_id like_count reblog spoiler_text screen_name label"
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(
        ["Create", "Note", "did:plc:a", "at://a/app.bsky.feed.post/1", "[{", "\ud83d"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6)
    ),
    max_leaves=12,
)


@PROPERTY
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES), st.booleans())
def test_no_record_stops_the_next(read, record, on_a_tweet):
    assert read("a.jsonl", [v1() | record if on_a_tweet else record, v1()])[-1].text == FULL
