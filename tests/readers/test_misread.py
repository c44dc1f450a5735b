"""Layouts that hide a post, split it, or put something else in its place."""

import json

import pytest

from tweetspacy.readers import Reject, Skip, Tweet, read_tweets

ID, LATER = "1787424868266946617", "1787425572910018617"
WHEN, OLD_STYLE = "2024-05-06T10:11:12Z", "Mon May 06 10:11:12 +0000 2024"
TEXT = "The ferry is late again"
LONG = "The timetable changes next week and nobody at the harbour knows why. " * 5 + "Bring a coat."
POST = "at://did:plc:aaaa/app.bsky.feed.post/3k1"
SECRET = "the key is under the mat"
V1 = {"id_str": ID, "created_at": OLD_STYLE, "full_text": TEXT, "user": {"screen_name": "otter"}}
GRAPHQL = {
    "rest_id": ID,
    "core": {"user_results": {"result": {"core": {"screen_name": "otter"}}}},
    "legacy": {"full_text": TEXT, "created_at": OLD_STYLE},
}


def nested(path, value):
    for key in reversed(path.split(".")):
        value = [value] if key == "[]" else {key: value}
    return value


def script(name, key, *entries):
    return f"window.YTD.{name}.part0 = {json.dumps([{key: e} for e in entries], indent=2)}"


TIMELINE = "timeline.timeline.instructions.[].entries.[].content"
BY_ID = {"id_str": ID, "created_at": OLD_STYLE, "full_text": TEXT, "user_id_str": "5"}
PAGES = {
    "profile": nested(f"data.user.result.{TIMELINE}.itemContent.tweet_results.result", GRAPHQL),
    "thread": nested(
        f"data.user.result.{TIMELINE}.items.[].item.itemContent.tweet_results.result.tweet", GRAPHQL
    ),
    "by id": {"globalObjects": {"tweets": {ID: BY_ID}, "users": {"5": {"screen_name": "otter"}}}},
    "a profile's latest": {"id_str": "5", "screen_name": "otter", "status": BY_ID},
    "under reply": {"reply": V1},
}


@pytest.mark.parametrize("page", PAGES)
def test_a_tweet_is_found_wherever_a_page_nests_it(read, page):
    [tweet] = read("a.jsonl", [PAGES[page]])
    assert (tweet.id, tweet.text, tweet.author, tweet.created_at) == (ID, TEXT, "otter", WHEN)


RECORD = {"$type": "app.bsky.feed.post", "text": "salt &amp; rain", "createdAt": WHEN}
CHANGE = {"collection": "app.bsky.feed.post", "rkey": "3k1", "record": RECORD}
OP = {"action": "create", "path": "app.bsky.feed.post/3k1", "record": RECORD}
NO_HANDLE = {"did": "did:plc:aaaa", "handle": "handle.invalid"}
AT_PROTOCOL = {
    "jetstream": {"did": "did:plc:aaaa", "kind": "commit", "commit": CHANGE},
    "tap": {"id": 41, "type": "record", "record": CHANGE | {"did": "did:plc:aaaa"}},
    "firehose": {"seq": 41, "repo": "did:plc:aaaa", "ops": [OP]},
    "one operation": OP | {"repo": "did:plc:aaaa"},
    "listRecords": {"records": [{"uri": POST, "cid": "c", "value": RECORD}], "cursor": "x"},
    "view": {"posts": [{"uri": POST, "author": NO_HANDLE, "record": RECORD}]},
    "thread": {"thread": {"post": {"uri": POST, "author": NO_HANDLE, "record": RECORD}}},
    "flat": {"id": 41, "uri": POST, "text": RECORD["text"], "created_at": WHEN},
}


@pytest.mark.parametrize("layout", AT_PROTOCOL)
def test_each_layout_of_the_at_protocol(read, layout):
    [post] = read("a.jsonl", [AT_PROTOCOL[layout]])
    assert (post.id, post.author, post.created_at) == (POST, "did:plc:aaaa", WHEN)
    assert post.text == RECORD["text"]


def test_minet_keeps_the_quoted_post_out_and_marks_reposts(read):
    quote = "« heron: awful « wren: no — https://a.example/1 » — https://a.example/2 »"
    content = "uri,timestamp_utc,user_handle,text,repost_by_user_handle,repost_timestamp_utc\n"
    content += f"{POST},1714990272,otter.example.com,So true {quote},,\n"
    content += f"{POST},1714990272,otter.example.com,So true,wren.example.com,1714990273\n"
    post, repost = read("a.csv", content)
    assert (post.text, post.is_retweet) == ("So true", False)
    assert (repost.author, repost.retweeted_author) == ("wren.example.com", "otter.example.com")
    assert (repost.retweet_of, repost.created_at) == (POST, "2024-05-06T10:11:13Z")
    assert repost.id != POST


TOOT = {"id": "7", "created_at": WHEN, "spoiler_text": "", "account": {"acct": "otter@a.example"}}


def test_a_content_warning_is_part_of_the_text(read):
    warned = TOOT | {"spoiler_text": "storms & <floods>", "content": "<p>On Sunday.</p>"}
    toots = [warned, warned | {"content": ""}, TOOT | {"content": "", "reblog": warned}]
    whole = "storms & <floods>\n\nOn Sunday."
    assert [toot.text for toot in read("a.jsonl", toots)] == [whole, "storms & <floods>", whole]


def activity(content, to, cc=()):
    actor = "https://a.example/users/otter"
    note = {"id": f"{actor}/statuses/1", "type": "Note", "attributedTo": actor, "published": WHEN}
    note |= {"content": f"<p>{content}</p>", "to": [to], "cc": list(cc)}
    return {"type": "Create", "actor": actor, "object": note}


def test_a_mastodon_archive(read):
    public = "https://www.w3.org/ns/activitystreams#Public"
    followers = "https://a.example/users/otter/followers"
    boost = activity("", public) | {"type": "Announce", "object": "https://b.example/9"}
    items = [activity(TEXT, public), activity(TEXT, followers, [public])]
    items += [activity(SECRET, followers), boost]
    post, unlisted, *others = read("outbox.json", json.dumps({"orderedItems": items}))
    assert (post.text, post.author, post.created_at) == (TEXT, "otter@a.example", WHEN)
    assert unlisted.text == TEXT
    assert others == [Skip("private"), Skip("boost without its text")]


HIDDEN = V1 | {"full_text": SECRET}
PRIVATE = {
    "direct.jsonl": [TOOT | {"content": SECRET, "visibility": "direct"}],
    "followers.jsonl": [TOOT | {"content": SECRET, "visibility": "private"}],
    "boost.jsonl": [TOOT | {"content": "", "reblog": {"content": SECRET, "visibility": "private"}}],
    "misskey.jsonl": [{"id": "9x", "text": SECRET, "visibility": "specified"}],
    "mastodon.csv": f"id,content,visibility,spoiler_text\n7,{SECRET},Direct,\n",
    "protected.jsonl": [HIDDEN | {"user": {"screen_name": "otter", "protected": True}}],
    "protected.csv": f"text,protected,followers_count\n{SECRET},TRUE,3\n",
    "circle.jsonl": [GRAPHQL | {"legacy": HIDDEN, "trusted_friends_info_result": {"a": 1}}],
    "v1 message.jsonl": [{"direct_message": {"id": 1, "text": SECRET}}],
    "v1 list.jsonl": [{"id": 1, "text": SECRET, "sender_id": 5, "recipient_id": 6}],
    "v1 event.jsonl": [{"id": "1", "message_create": {"message_data": {"text": SECRET}}}],
    "v2 message.jsonl": [{"data": [{"id": "1", "text": SECRET, "dm_conversation_id": "5-6"}]}],
    "chat.jsonl": [{"messages": [{"id": "1", "text": SECRET, "sender": {"did": "did:plc:a"}}]}],
    "bare message.jsonl": [{"id": "1", "text": SECRET, "event_type": "MessageCreate"}],
    "inbox.csv": f"text,Message Type\n{SECRET},Direct Message\n",
    "retweet.jsonl": [{"text": "RT", "retweeted_status": HIDDEN | {"user": {"protected": True}}}],
    "no text.jsonl": [{"id": "1", "visibility": "direct", "poll": SECRET}],
}


@pytest.mark.parametrize("name", PRIVATE)
def test_a_private_post_is_counted_and_not_read(read, name):
    assert read(name, PRIVATE[name]) == [Skip("private")]


def test_private_posts_are_read_when_asked_for(read):
    [toot] = read("a.jsonl", PRIVATE["direct.jsonl"], include_private=True)
    assert toot.text == SECRET


def test_a_damaged_private_post_is_not_kept_among_the_rejects(read):
    cut = json.dumps(TOOT | {"visibility": "direct", "content": SECRET})[:-2]
    _, in_json = read("a.jsonl", f"{json.dumps(V1)}\n{cut}\n")
    _, in_csv = read("a.csv", f"text,visibility\n{TEXT},public\n{SECRET}, really,direct\n")
    assert [(type(r), r.record) for r in (in_json, in_csv)] == [(Reject, "")] * 2


def test_an_archive_keeps_its_messages_and_its_circle_to_itself(write, zipped):
    circle = {"id_str": LATER, "created_at": OLD_STYLE, "full_text": SECRET}
    messages = {"messages": [{"messageCreate": {"id": "1", "text": SECRET}}] * 2}
    files = {
        "data/account.js": script("account", "account", {"username": "otter"}),
        "data/tweets.js": script("tweets", "tweet", V1, circle),
        "data/twitter-circle-tweet.js": script("twitter_circle_tweet", "tweet", circle),
        "data/direct-messages.js": script("direct_messages", "dmConversation", messages),
    }
    with pytest.warns(UserWarning, match="private") as notes:
        assert [tweet.text for tweet in read_tweets(write("a.zip", zipped(files)))] == [TEXT]
    assert "direct-messages.js: 2 private" in str(notes[0].message)


@pytest.mark.parametrize("opening", ["", "@heron ", "https://t.co/aaaaaaaaaa "])
def test_each_version_of_a_long_post_gets_its_own_note(write, tmp_path, opening):
    in_note = opening.replace("t.co/aaaaaaaaaa", "example.org/boats").replace("@heron ", "")
    versions = {"editControlInitial": {"editTweetIds": [ID, LATER]}}
    first = V1 | {"full_text": f"{opening}{LONG[:250]}… https://t.co/bbbbbbbbbb"}
    last = first | {"id_str": LATER, "created_at": "Mon May 06 10:14:00 +0000 2024"}
    notes = [
        {"createdAt": "2024-05-06T10:14:00.000Z", "core": {"text": f"{in_note}{LONG} And a hat."}},
        {"createdAt": WHEN, "core": {"text": f"{in_note}{LONG}"}},
    ]
    write("note-tweet.js", script("note_tweet", "noteTweet", *notes))
    tweets = script("tweets", "tweet", last | {"edit_info": {"edit": versions}}, first)
    new, old = read_tweets(write("tweets.js", tweets))
    assert (new.text.endswith(f"{LONG} And a hat."), new.replaces) == (True, (ID,))
    assert (old.text.endswith(LONG), old.replaces) == (True, ())


def test_includes_in_a_file_of_their_own(write, tmp_path):
    retweet = {"id": ID, "text": "RT @heron: The time…", "author_id": "5"}
    retweet["referenced_tweets"] = [{"type": "retweeted", "id": "9"}]
    includes = {"users": [{"id": "5", "username": "otter"}], "tweets": [{"id": "9", "text": LONG}]}
    paths = [write("data_1.json", json.dumps([retweet])), write("users_1.json", [includes])]
    for given in (tmp_path, paths):
        assert [(t.id, t.author, t.text) for t in read_tweets(given)] == [(ID, "otter", LONG)]


@pytest.mark.parametrize(
    "text",
    [
        "@otter's account is temporarily unavailable because it violates the Twitter Media Policy. "
        "Learn more.",
        "RT @otter: This Tweet from @otter has been withheld in response to a report from the "
        "copyright holder. Learn more.",
        "@otter's account has been withheld in India in response to a legal demand. Learn more.",
        "This Post was deleted by the Post author. Learn more",
        "This Tweet is unavailable.",
        "This tweet has been deleted.",
        "This Tweet has been withheld in response to a legal demand. Learn more: https://t.co/a",
    ],
)
def test_a_notice_in_place_of_a_post_is_skipped(read, text):
    notice, remark = read("a.csv", f'id,text\n1,"{text}"\n2,"They wrote: {text}"\n')
    assert (notice, type(remark)) == (Skip("notice"), Tweet)


def test_a_withheld_post_is_skipped_in_any_language(read):
    marked = [V1 | {"withheld_scope": "user"}, V1 | {"withheld_copyright": True}]
    marked += [{"data": {"__typename": "TweetTombstone", "tombstone": {"text": {"text": "No."}}}}]
    marked += [{"uri": POST, "notFound": True}]
    assert read("a.jsonl", marked) == [Skip("notice")] * 4


def test_a_link_under_any_name_gives_the_id_and_the_author(read):
    header = "Tweet id,Tweet text,Quoted link,Link to the post,Detected language"
    links = f"https://x.com/heron/status/{LATER},https://x.com/otter/status/{ID}"
    [tweet] = read("a.csv", f"{header}\n1.79E+18,{TEXT},{links},es\n")
    assert (tweet.id, tweet.author, tweet.lang) == (ID, "otter", "es")


@pytest.mark.parametrize(
    "local", ["2024-05-06 12:11", "2024-05-06 15:41:00", "May 6, 2024 3:11 AM"]
)
def test_the_id_places_a_local_time_without_seconds(read, local):
    [tweet] = read("a.csv", f"id;text;date\n{ID};{TEXT};{local}\n")
    assert tweet.created_at == "2024-05-06T10:11:00Z"


@pytest.mark.parametrize("separator", ",;|\t")
@pytest.mark.parametrize(
    "row", ["{n},{text},2020-03-02 10:11:1{n},ann", "{text},good", "{n},{text}"]
)
def test_two_stray_quotes_do_not_swallow_the_rows_between(read, separator, row):
    header = row.format(n="id", text="text").replace("2020-03-02 10:11:1id", "date")
    texts = ['"open only', "plain", 'my tv is 40"', "fine"]
    lines = [
        header.replace("good", "label"),
        *(row.format(n=n, text=t) for n, t in enumerate(texts)),
    ]
    assert [t.text for t in read("a.csv", "\n".join(lines).replace(",", separator))] == texts


def test_a_text_of_several_lines_is_not_taken_for_rows(read):
    text = "Today:\n1,200 ferries\n3, maybe 4, were late"
    assert [tweet.text for tweet in read("a.csv", f'id,text\n1,"{text}"\n2,fine\n')] == [
        text,
        "fine",
    ]


@pytest.mark.parametrize("text", ["Deaths: 1,200\nRecovered: 5", "He gave €1,000,000\n\nBravo"])
def test_a_writer_that_quotes_its_commas_is_believed(read, text):
    texts = [*(f"late again, {n} hours" for n in range(3)), text]
    content = "text,label\n" + "".join(f'"{own}",1\n' for own in texts)
    assert [tweet.text for tweet in read("a.csv", content)] == texts
