"""The formats, as data: what each tool calls each field, best name first.

Names match whatever their case, spaces and punctuation, so `user.screen_name` covers a nested
JSON path, a flattened column and `User Screen Name`.
"""

from itertools import product


def _paths(*levels: str) -> tuple[str, ...]:
    """Every dotted path with one name from each level. `_` stands for no name."""
    steps = product(*(level.split() for level in levels))
    return tuple(".".join(name for name in path if name != "_") for path in steps)


_FULL_TEXT = (
    "note_tweet.note_tweet_results.result.text note_tweet.text extended_tweet.full_text "
    "long_object.body legacy.full_text full_text tweet_full_text"
)
_TEXT = f"{_FULL_TEXT} text raw_content tweet_text tweet tweet_content original_tweet record.text"
_ID = "id_str tweet_id_str tweet_id status_id imported_id twitter_id rest_id post_id"
_HANDLE = "screen_name username handle acct preferred_username"
_USER = "user author account actor user_info owner"
_GRAPHQL_USER = "core.user_results.result"
_ORIGINAL = (
    "retweeted_status retweeted_tweet retweet retweeted reblog legacy.retweeted_status "
    "legacy.retweeted_status_result.result legacy.retweeted_status_result.result.tweet"
)

LOOSE_TEXT = _paths(
    "content tweets body tweet_body post_text status_text text_content message_text message "
    "embedded_text rendered_content hit_sentence raw_text original_text sentiment_text post status "
    "texts sentence snippet comment caption texto mensaje texte testo tekst contenido contenu "
    "inhalt текст النص نص التغريدة 本文 テキスト 内容"
)
"""Names that other things have too. They count only with more evidence."""

NAMES: dict[str, tuple[str, ...]] = {
    "text": (*_paths(_TEXT), *LOOSE_TEXT),
    # Apify's `fullText` is the shorter field.
    "plain_text": ("text",),
    "original": _paths(_ORIGINAL, f"{_FULL_TEXT} text raw_content content"),
    "original_plain": _paths(_ORIGINAL, "text"),
    "id": _paths(f"{_ID} legacy.id_str id _id.$oid message_id text_id uri"),
    "link": _paths(
        "tweet_url status_url twitter_page_for_tweet permalink tweet_link post_link post_url "
        "twitter_url permanent_url link url"
    ),
    "date": _paths(
        "created_at.$date created_at.$date.$number_long created_at legacy.created_at "
        "record.created_at tweet_created_at tweet_date_utc relationship_date_utc timestamp_utc "
        "date_utc datetime tweet_created tweet_created_ts tweet_date tweet_time tweet_timestamp "
        "tweet_at posted_time posted_at published_at publish_date published creation_date "
        "created_time created post_date date.$date date timestamp timestamp_ms unix_timestamp "
        "time_parsed utc_time time day fecha datum data"
    ),
    "time": _paths("time tweet_time hora heure uhrzeit ora"),
    "zone": ("timezone",),
    "author": (
        *_paths(f"{_USER} _", _HANDLE),
        *_paths(_GRAPHQL_USER, "core legacy", "screen_name"),
        *_paths(
            "from_user from_user_name vertex_1 twitter_handle author user account posted_by "
            "influencer usuario autor auteur autore utente user.name author.name name author_id "
            "user.id_str user.id user_id_str legacy.user_id_str"
        ),
    ),
    "lang": _paths(
        "lang language tweet_lang tweet_language legacy.lang record.langs langs twitter_lang "
        "language_code lang_code metadata.iso_language_code iso_language_code idioma langue lingua "
        "sprache"
    ),
    "source": _paths(
        "source_label source tweet_source status_source source_name legacy.source application.name "
        "generator.display_name tweet_client_name client app"
    ),
    "location": (
        *_paths(_USER, "location location.display_name"),
        *_paths(_GRAPHQL_USER, "location.location legacy.location"),
        *_paths(
            "user_reported_location profile_location location tweet_location ubicación standort"
        ),
    ),
    "country": (
        *_paths("place legacy.place geo _", "country_code"),
        *_paths("location.twitter_country_code place.country geo.country country país"),
    ),
    "place": _paths("place.full_name geo.full_name place.name place"),
    "country_source": ("country_source",),
    "lang_source": ("lang_source",),
    "retweet": _paths("is_retweet is_rt is_repost is_reblog"),
    # Elsewhere these hold a count, so only a word such as `true` marks a retweet.
    "kind": _paths(
        "tweet_type post_type relationship engagement_type twitter_engagement_type "
        "thread_entry_type reference_type referenced_tweets.type sourcetweet_type verb retweet "
        "type referenced_tweets"
    ),
    "original_id": (
        *_paths(_ORIGINAL, "id_str id status_id tweet_id rest_id"),
        *_paths("reweet_id referenced_tweets.retweeted.id legacy.retweeted_status_id_str"),
    ),
    "advert": _paths("promoted is_promoted is_ad promoted_metadata promoted_content"),
}

MARKUP = {
    "spoilertext": "html",  # Mastodon
    "accountacct": "html",
    "recordtext": "plain",
    "twarcversion": "backslashes",  # twarc-csv writes a line break as \n.
    "langsource": "exported",  # Our own export.
}
"""A name that gives a format away -> how that format writes text. The default has entities."""

CONTAINERS = frozenset({"data", "results", "statuses", "tweets", "posts", "feed", "items"})
"""JSON keys whose values are the records."""

NOTICES = frozenset(
    _paths(
        "delete limit scrub_geo status_withheld user_withheld disconnect warning event friends "
        "direct_message errors error meta info noResults like dmConversation"
    )
)
"""JSON keys of the records that an API sends among the tweets."""

RETWEET_WORDS = frozenset(
    _paths("true yes retweet retweeted repost reposted reblog share mentionsinretweet rt")
)
MISSING = frozenset(("", *_paths(r"NA N/A n/a #N/A NaN nan NaT <NA> NULL null None \N -")))
"""How tables write an unknown value."""

HINTS = {
    "text": r"\b(text|txt|tweets?|content|message|msg|body|post)\b",
    "id": r"\b(tweet|status|post) (id|identifier)\b",
    "date": r"\b(date|time|datetime|timestamp|created|posted|published|sent|when)\b",
    "author": r"\b(screen name|user ?name|handle|author)$",
}
"""For a table from an unknown tool: words in a column's name, which its values must bear out."""

OTHER_THINGS = (
    r"\b(quoted?|retweet(ed)?|reply|replied|parent|mention(s|ed)?|bio|description|join(ed)?"
    r"|scraped?|collect(ed|ion)|retrieved|export(ed)?|updated|media|urls?|link|count|type)\b"
    r"|\b(user|account|author|profile) (created|creation|date|since)"
)
"""Words that show a column is about something other than the tweet itself."""

SENTIMENT140 = ("polarity", "id", "date", "query", "user", "text")
