"""The formats, as data: what each tool calls each field, best name first.

Names match whatever their case, spaces and punctuation, so `user.screen_name` covers a nested
JSON path, a flattened column and `User Screen Name`. A key of `NAMES` that is also an attribute of
`Tweet` is read by that attribute's role, so a new input field is one line there.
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
_HANDLE = "acct screen_name username handle preferred_username"
_USER = "user author account actor user_info owner"
_GRAPHQL_USER = "core.user_results.result"
_ORIGINAL = (
    "retweeted_status retweeted_tweet retweet retweeted reblog legacy.retweeted_status "
    "legacy.retweeted_status_result.result legacy.retweeted_status_result.result.tweet"
)
_QUOTED = (
    "quoted_status quoted_tweet quote.quoted_status quoted quote legacy.quoted_status "
    "quoted_status_result.result quoted_status_result.result.tweet"
)
_ANSWERED = "in_reply_to reply_to legacy.in_reply_to replied_to replied_to_status replied to"
_OTHER_ID = "id_str status_id_str id status_id tweet_id post_id rest_id uri post_uri"
_ENTITIES = (
    "note_tweet.note_tweet_results.result.entity_set note_tweet.entities "
    "extended_tweet.entities legacy.entities entities twitter_entities"
)


def _account_of(post: str) -> tuple[str, ...]:
    """The paths to the handle of whoever wrote another post."""
    return (
        *_paths(post, "user author account _", _HANDLE),
        *_paths(post, _GRAPHQL_USER, "core legacy", "screen_name"),
        *_paths(post, "user author"),
    )


def _entities(names: str) -> tuple[str, ...]:
    """The paths to a list of entities. A retweet has its original's text, and so its entities."""
    return _paths(f"{_ORIGINAL} _", _ENTITIES, names)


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
    "own_text": ("original_text",),
    "warning": _paths("reblog.spoiler_text spoiler_text content_warning cw"),
    "id": _paths(f"{_ID} legacy.id_str id _id.$oid message_id text_id uri"),
    "uri": _paths("uri post_uri at_uri"),
    "link": _paths(
        "tweet_url status_url twitter_page_for_tweet permalink tweet_link post_link post_url "
        "twitter_url permanent_url tweet_permalink link url"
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
    "author_id": _paths(
        "author.did user.did author_id user.id_str user.id account.id legacy.user_id_str"
    ),
    "author_link": ("account.url",),
    "lang": _paths(
        "lang language tweet_lang tweet_language legacy.lang record.langs langs twitter_lang "
        "language_code lang_code metadata.iso_language_code iso_language_code idioma langue lingua "
        "sprache language_guess user_langs"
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
    "retweet_of": (
        *_paths(_ORIGINAL, _OTHER_ID),
        *_paths("retweet_of reweet_id referenced_tweets.retweeted.id"),
    ),
    "retweeted_author": (*_account_of(_ORIGINAL), "retweet_of_screen_name"),
    "retweeted_author_id": _paths("retweeted_user_id retweet_user_id retweeted_status.author_id"),
    "quote_of": (
        *_paths(_QUOTED, _OTHER_ID),
        *_paths("record.embed embed", "record record.record", "uri"),
        *_paths("quote_of referenced_tweets.quoted.id quote_tweet_id quote_url"),
    ),
    "quoted_author": (
        *_account_of(_QUOTED),
        *_account_of("embed.record embed.record.record"),
        *_paths("quoted_user_id quoted_status.author_id"),
    ),
    "quote_link": _paths("_ legacy", "quoted_status_permalink.expanded quote_url"),
    "reply_to": (
        *_paths(_ANSWERED, _OTHER_ID.replace(" id ", " ")),
        *_paths("in_reply_to_id reply_to_id replied_to_status.id referenced_tweets.replied_to.id"),
        *_paths("record.reply.parent.uri reply.parent.uri reply_to in_reply_to"),
    ),
    "reply_to_author": _account_of(_ANSWERED),
    "reply_to_author_id": _paths(_ANSWERED, "user_id_str user_id account_id"),
    # One set of columns for whichever post is referred to, and another that says how.
    "relation": _paths("relationship sourcetweet_type reference_type referenced_tweets.type"),
    "related_id": _paths("sourcetweet_id reference_id referenced_tweets.id"),
    "related_author": ("vertex_2",),
    "related_text": ("sourcetweet_text",),
    "references": ("referenced_tweets",),
    # A repost that is written as the post itself, with who passed it on.
    "reposter": _paths("repost_by_user.handle repost_by_user.did"),
    "reposter_id": ("repost_by_user.did",),
    "repost_id": ("repost_uri",),
    "repost_date": _paths("repost_timestamp_utc repost_created_at"),
    "mentions": (
        *_entities("user_mentions mentions"),
        *_paths("reblog.mentions retweeted_tweet.mentioned_users mentioned_users user_mentions"),
        *_paths("mentions_screen_name mentioned_names mentioned_user_handles mentions"),
    ),
    "links": (
        *_entities("urls"),
        *_paths("retweeted_tweet _", "links outlinks"),
        *_paths("urls_expanded_url expanded_urls urls urls_in_tweet"),
    ),
    "facets": _paths("record.facets facets"),
    "card_link": _paths("record.embed embed", "external media.external", "uri"),
    "likes": _paths(
        "_ legacy public_metrics tweet",
        "like_count likes_count favorite_count favorites_count favourites_count favourite_count "
        "likes favorites favourites nlikes",
    ),
    "reposts": _paths(
        "_ legacy public_metrics tweet",
        "retweet_count retweets_count repost_count reblogs_count reposts retweets nretweets",
    ),
    "followers": _paths(
        f"{_USER} {_GRAPHQL_USER} _",
        "followers_count public_metrics.followers_count legacy.followers_count follower_count "
        "relationship_counts.followers followers",
    ),
    "versions": _paths(
        "edit_history_tweet_ids edit_history.edit_tweet_ids edit_control.edit_tweet_ids "
        "edit_control.edit_control_initial.edit_tweet_ids edit_info.initial.edit_tweet_ids "
        "edit_info.edit.edit_control_initial.edit_tweet_ids"
    ),
    "edited_at": ("edited_at",),
    "advert": _paths("promoted is_promoted is_ad promoted_metadata promoted_content"),
    "private": (
        *_paths("_ reblog", "visibility"),
        *_paths(f"{_USER} _", "protected is_protected"),
        *_paths(_GRAPHQL_USER, "privacy legacy", "protected"),
        *_paths(_ORIGINAL, "user author", "protected is_protected"),
        *_paths("trusted_friends_info_result exclusive_tweet_info legacy.limited_actions"),
        *_paths("is_private is_direct is_dm direct_message message_create"),
    ),
    "message": _paths("event_type type message_type"),
    "recipient": _paths("recipient_id recipient_screen_name dm_conversation_id sender.did"),
    # With `withheld_in_countries` alone, the text is still the author's.
    "withheld": (
        *_paths("_ legacy retweeted_status", "withheld_scope withheld_copyright"),
        *_paths("is_withheld tombstone not_found blocked"),
    ),
}

LISTS = frozenset({"mentions", "links", "facets", "versions", "references"})
"""The fields that hold several values."""

FLAGS = {
    "advert": frozenset(),
    "private": frozenset(
        _paths(
            "direct private followers followers_only mutuals_only specified limited list circle "
            "personal protected limit_trusted_friends_tweet"
        )
    ),
    "withheld": frozenset({"status", "user"}),
}
"""The fields that hold if any of their names says so -> the words that do, beside `YES`."""

DIRECT_MESSAGE = frozenset({"messagecreate", "directmessage", "privatemessage", "dm"})
"""The kinds of record that are messages, without their case, spaces and punctuation."""

COMPANIONS = {
    "protected": "followerscount",
    "recipientid": "senderid",
    "recipientscreenname": "senderscreenname",
    "blocked": "uri",
    "notfound": "uri",
}
"""A name that means other things too -> the name that must stand beside it."""

MARKUP = {
    "spoilertext": "html",  # Mastodon
    "accountacct": "html",
    "reblogscount": "html",
    "inreplytoaccountid": "html",
    "recordtext": "plain",
    "twarcversion": "backslashes",  # twarc-csv writes a line break as \n.
    "langsource": "exported",  # Our own export.
    "timestamputc": "inlined",  # minet and gazouilloire write a quoted post into the text.
}
"""A name that gives a format away -> how that format writes text. The default has entities."""

PLATFORM_NAMES = frozenset(
    {"idstr", "restid", "edithistorytweetids", "publicmetrics", "conversationid", "uri"}
)
"""Names that show a JSON record to be a platform's, and not a row of the user's own."""

PLATFORM_DETAIL = (
    r"^(is|has|in|user|source|quoted?|withheld|retweet|trans)[_A-Z]|^_|^\$"
    r"|(^|_)(c?id|id_str|count|at|url|ms)$|[a-z](Id|Count|At|Url)$|(?i:sensitive)"
    r"|^(truncated|favou?rited|retweeted|reblogged|muted|bookmarked|pinned|filter_level|scopes|type"
    r"|reply_settings|search|near|geo|video|thumbnail|translate|datestamp|grok_\w+)$"
)
"""The keys of a platform's record that are its own. Any other was added by the user."""

CONTAINERS = frozenset(_paths("data results statuses tweets posts feed items records orderedItems"))
"""JSON keys whose values are the records."""

NOTICES = frozenset(
    _paths(
        "delete limit scrub_geo status_withheld user_withheld disconnect warning event friends "
        "errors error meta info noResults like"
    )
)
"""JSON keys of the records that an API sends among the tweets."""

PLACEHOLDER = (
    r"(?:RT @\w+: )?(?:"
    r"(?:@?\w+['’]s account|This (?:Tweet|[Pp]ost) from @?\w+) "
    r"(?:is temporarily unavailable because it violates|has been withheld in) .{1,300} Learn more"
    r"|(?:This (?:Tweet|[Pp]ost) (?:is|was|has been|violated) "
    r"|You['’]re unable to view this (?:Tweet|[Pp]ost) |Age-restricted adult content\. )"
    r".{1,300}\. (?:Learn more|\{learnmore\})"
    r"|This (?:Tweet|Post) has been withheld in .{1,300} Learn more:?"
    r"|(?:Sorry, )?(?:[Tt]h(?:is|at) )?(?:[Tt]weet|[Pp]ost) (?:is |was |has been )?"
    r"(?:unavailable|no longer available|not available|not found|deleted(?: by its author)?)"
    r"|Not Available|\[(?:deleted|removed)\]"
    r")\.?(?: https?://\S+)?\s*"
)
"""The whole text that a platform or a tool puts in the place of a post that it will not show."""

PRIVATE_RECORD = (
    r"""\bvisibility\W{1,6}(direct|private|followers|specified)|\bprotected\W{1,6}[Tt]rue"""
    r"|recipient_?[Ii]d|[Mm]essage_?[Cc]reate|dm_conversation|trusted_friends|chat\.bsky|attributedTo"
)
"""What shows that a record, too damaged to read, may hold a private post."""

RETWEET_WORDS = frozenset(
    _paths("true yes retweet retweeted repost reposted reblog share mentionsinretweet rt")
)
YES = RETWEET_WORDS | {"1", "1.0", "t", "y", "wahr", "vrai", "verdadero", "vero"}
BROKEN_FORMULAS = frozenset(("#DIV/0!", "#VALUE!", "#REF!", "#NUM!"))
MISSING = BROKEN_FORMULAS.union(
    ("", *_paths(r"NA na N/A n/a N/a #N/A NaN nan NAN NaT <NA> NULL null Null None \N -"))
)
"""How tables write an unknown value."""

HINTS = {
    "text": r"\b(text|txt|tweets?|content|message|msg|body|post)\b",
    "id": r"\b(tweet|status|post) (id|identifier)\b",
    "date": r"\b(date|time|datetime|timestamp|created|posted|published|sent|when)\b",
    "author": r"\b(screen name|user ?name|handle|author)$",
    "lang": r"^(?!user|account|author|profile).*\b(lang|language)\b",
    "link": r"\b(url|link|permalink)\b",
}
"""For a table from an unknown tool: words in a column's name, which its values must bear out."""

OTHER_THINGS = (
    r"\b(quoted?|retweet(ed)?|reply|replied|parent|mention(s|ed)?|bio|description|join(ed)?"
    r"|scraped?|collect(ed|ion)|retrieved|export(ed)?|updated|media|count|type)\b"
    r"|\b(user|account|author|profile) (created|creation|date|since)"
)
"""Words that show a column is about something other than the tweet itself."""

ADDRESSES = r"\b(urls?|link|permalink)\b"

SENTIMENT140 = ("polarity", "id", "date", "query", "user", "text")
