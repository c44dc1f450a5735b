"""What a file says around a post: other posts and accounts, links, counts and own columns."""

import json

import pytest

ID, OTHER = "1787424868266946617", "1785579911377858617"
WHEN = "2024-05-06T10:11:12Z"
LINK = "https://example.org/ferries"
POST = "at://did:plc:aaaa/app.bsky.feed.post/3k1"
OTHER_POST = "at://did:plc:bbbb/app.bsky.feed.post/3k0"
TEXT = "@heron see https://t.co/abcdefghij"

ENTITIES = {"user_mentions": [{"screen_name": "heron"}], "urls": [{"expanded_url": LINK}]}
V1 = {"id_str": ID, "full_text": TEXT, "favorite_count": 3, "retweet_count": 2}
V1 |= {"entities": ENTITIES}
V1_USER = {"screen_name": "otter", "followers_count": 1200}
V1_REPLY = {"in_reply_to_status_id_str": OTHER, "in_reply_to_screen_name": "heron"}
V2 = {"id": ID, "text": TEXT, "author_id": "5", "entities": {"urls": ENTITIES["urls"]}}
V2 |= {"public_metrics": {"like_count": 3, "retweet_count": 2}}
INCLUDES = {
    "users": [
        {"id": "5", "username": "otter", "public_metrics": {"followers_count": 1200}},
        {"id": "6", "username": "heron"},
    ],
    "tweets": [{"id": OTHER, "text": "late again, says @wren", "author_id": "6"}],
}


def page(kind, **fields):
    tweet = V2 | {"referenced_tweets": [{"type": kind, "id": OTHER}]} | fields
    return {"data": [tweet], "includes": INCLUDES}


def graphql(**fields):
    return {"rest_id": ID, "core": {"user_results": {"result": {"legacy": V1_USER}}}} | fields


REPLIES = {
    "v1.jsonl": [V1 | V1_REPLY | {"user": V1_USER}],
    "v2.jsonl": [page("replied_to")],
    "graphql.jsonl": [graphql(legacy=V1 | V1_REPLY)],
    "wrapped.jsonl": [{"tweet": V1 | V1_REPLY | {"user": V1_USER}}],
    "snscrape.jsonl": [
        {"id": int(ID), "rawContent": TEXT, "likeCount": 3, "retweetCount": 2}
        | {"user": {"username": "otter", "followersCount": 1200}, "links": [{"url": LINK}]}
        | {"inReplyToTweetId": int(OTHER), "inReplyToUser": {"username": "heron"}}
    ],
    "rtweet.csv": "status_id,screen_name,text,reply_to_status_id,reply_to_screen_name,"
    "favorite_count,retweet_count,followers_count,urls_expanded_url,mentions_screen_name\n"
    f"x{ID},otter,{TEXT},x{OTHER},heron,3,2,1200,{LINK} NA,heron NA\n",
    "twarc.csv": "id,author.username,text,referenced_tweets.replied_to.id,in_reply_to_user_id,"
    "public_metrics.like_count,public_metrics.retweet_count,author.public_metrics.followers_count,"
    f'entities.urls\n{ID},otter,{TEXT},{OTHER},6,3,2,1200,"[{{""expanded_url"": ""{LINK}""}}]"\n',
    "pandas.csv": "id,username,content,inReplyToTweetId,Likes,Retweets,Followers,outlinks\n"
    f"{ID},otter,{TEXT},{OTHER},3.0,2,1.2K,['{LINK}']\n",
}


@pytest.mark.parametrize("name", REPLIES)
def test_each_tool_gives_the_same_reply(read, name):
    [tweet] = read(name, REPLIES[name])
    assert (tweet.author, tweet.reply_to, tweet.reply_to_author) == ("otter", OTHER, "heron")
    assert (tweet.likes, tweet.reposts, tweet.followers) == (3, 2, 1200)
    assert (tweet.mentions, tweet.links, tweet.row) == (("heron",), (LINK,), 1)


ORIGINAL = {"id_str": OTHER, "text": "late again, says @wren", "user": {"screen_name": "heron"}}
CUT = "RT @heron: late aga…"
RETWEETS = {
    "v1.jsonl": [V1 | {"full_text": CUT, "retweeted_status": ORIGINAL, "quoted_status_id": 7}],
    "v2.jsonl": [page("retweeted", text=CUT)],
    "tidy.csv": "text,sourcetweet_type,sourcetweet_id,sourcetweet_text\n"
    f'{CUT},retweeted,{OTHER},"{ORIGINAL["text"]}"\n',
    "hydrator.csv": f'text,retweet_id,retweet_screen_name\n"{ORIGINAL["text"]}",{OTHER},heron\n',
}


@pytest.mark.parametrize("name", RETWEETS)
def test_a_retweet_names_its_source_and_mentions_whom_the_original_does(read, name):
    [tweet] = read(name, RETWEETS[name])
    assert (tweet.text, tweet.is_retweet) == (ORIGINAL["text"], True)
    assert (tweet.retweet_of, tweet.retweeted_author) == (OTHER, "heron")
    assert (tweet.mentions, tweet.quote_of) == (("wren",), None)


QUOTES = {
    "v1.jsonl": [V1 | {"quoted_status": ORIGINAL}],
    "v2.jsonl": [page("quoted")],
    "twint.csv": f"tweet,quote_url\n{TEXT},https://twitter.com/heron/status/{OTHER}\n",
}


@pytest.mark.parametrize("name", QUOTES)
def test_a_quote_keeps_its_own_text(read, name):
    [tweet] = read(name, QUOTES[name])
    assert (tweet.text, tweet.is_retweet) == (TEXT, False)
    assert (tweet.quote_of, tweet.quoted_author) == (OTHER, "heron")


def test_the_text_fills_in_for_a_file_that_says_nothing(read):
    [tweet] = read("a.txt", f"RT @heron: ask @wren, @wren at {LINK} or https://t.co/ab…\n")
    assert (tweet.retweeted_author, tweet.mentions, tweet.links) == ("heron", ("wren",), (LINK,))


def test_a_picture_is_not_a_link(read):
    own = {"urls": [{"expanded_url": f"https://twitter.com/otter/status/{ID}/photo/1"}]}
    tweets = read("a.jsonl", [V1 | {"entities": {"urls": []}}, V1 | {"entities": own}])
    assert [tweet.links for tweet in tweets] == [(), ()]


def test_mastodon_names_are_whole(read):
    def toot(acct, server):
        account = {"id": "1", "username": "otter", "acct": acct, "url": f"https://{server}/@otter"}
        mention = {"id": "9", "acct": "heron", "url": "https://north.example/@heron"}
        fields = {"in_reply_to_id": "8", "in_reply_to_account_id": "9", "mentions": [mention]}
        return {"id": "7", "content": "<p>@heron hi</p>", "account": account} | fields

    local, remote = read("a.jsonl", [toot("otter", "north.example"), toot("otter@b.example", "x")])
    assert (local.author, remote.author) == ("otter@north.example", "otter@b.example")
    assert (local.reply_to, local.reply_to_author) == ("8", "heron@north.example")
    assert local.mentions == ("heron@north.example",)


def test_bluesky_gives_whole_links_and_the_accounts_behind_its_uris(read):
    features = [{"uri": LINK}, {"did": "did:plc:bbbb"}]
    record = {"text": "@heron.example.com example.org/fer...", "createdAt": WHEN}
    record |= {"facets": [{"features": features}], "reply": {"parent": {"uri": OTHER_POST}}}
    record |= {"embed": {"record": {"uri": OTHER_POST}}}
    post = {"uri": POST, "author": {"handle": "otter.example.com"}, "record": record}
    parent = {"uri": OTHER_POST, "author": {"handle": "heron.example.com"}, "record": {"text": "a"}}
    in_feed, bare = read(
        "a.jsonl", [{"post": post, "reply": {"parent": parent}}, {"uri": POST, "value": record}]
    )
    assert (in_feed.links, in_feed.quote_of, in_feed.reply_to) == ((LINK,), OTHER_POST, OTHER_POST)
    assert (in_feed.reply_to_author, *in_feed.mentions) == ("heron.example.com",) * 2
    assert (bare.reply_to_author, bare.quoted_author, *bare.mentions) == ("did:plc:bbbb",) * 3


def test_every_other_column_is_kept_under_its_name(read):
    content = "text,date,airline,retweet_count,likes,region,stance\n"
    content += f"late,{WHEN},United,4,1,NA,None\n,,,,,,\nbad,row,a,b,2,D,e,f\n"
    content += f"early,{WHEN},N/A,NaN,,EU,against\n"
    first, _, last = read("a.csv", content)
    assert first.extra == {
        "airline": "United",
        "retweet_count": "4",
        "region": "NA",
        "stance": "None",
    }
    assert last.extra == {"region": "EU", "stance": "against"}
    assert (first.reposts, first.likes, first.row, last.row) == (4, 1, 1, 3)


def test_a_users_own_keys_are_kept_and_a_platforms_are_not(read):
    own = {"text": "late", "airline": "United", "score": 0.5, "coder": {"name": "b"}, "gap": None}
    coded = V1 | {"truncated": False, "quote_count": 1, "label": "complaint"}
    first, second = read("a.json", json.dumps([own, coded]))
    assert first.extra == {"airline": "United", "score": "0.5", "coder.name": "b"}
    assert second.extra == {"label": "complaint"}


def test_columns_that_only_share_a_platforms_name_are_not_misread(read):
    [tweet] = read("a.csv", "text,mentions,urls,reply_to,protected\nhi @heron,1,0,wren2,true\n")
    assert (tweet.mentions, tweet.links, tweet.reply_to) == (("heron",), (), None)
    assert list(tweet.extra) == ["mentions", "urls", "reply_to", "protected"]
