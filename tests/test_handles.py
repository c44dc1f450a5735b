import random

import pytest

from tweetspacy.errors import InputError
from tweetspacy.text import handles
from tweetspacy.text.pseudonyms import Pseudonyms


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("RT @fern_9: hi @Oak, @fern_9's here", ["fern_9", "Oak"]),
        ("thanks @fern.bsky.team.", ["fern.bsky.team"]),
        ("@a-fern.bsky.social and @fern.oak.blog", ["a-fern.bsky.social", "fern.oak.blog"]),
        ("@jo.oak@town.example @Kim@oak.online", ["jo.oak@town.example", "Kim@oak.online"]),
        ("@joséoak @jose\u0301oak @fernさん", ["joséoak", "jose\u0301oak", "fern"]),
        ("@fern.Thanks @oak.why not @elm-based", ["fern", "oak", "elm"]),
        ("cc:@fern,@oak.@elm!@ash@yew_1", ["fern", "oak", "elm", "ash", "yew_1"]),
        ("what the h*@k, cr@p, meet @ noon", []),
        ("desk@example.org https://town.example/@fern", []),
    ],
)
def test_mentions(text, names):
    assert handles.mentions(text) == names


def test_links():
    text = "(bsky.app/profile/x), https://t.co/Ab1?amp=1 HTTPURL and/or 5.30pm www.example.org."
    assert handles.links(text) == [
        "bsky.app/profile/x",
        "https://t.co/Ab1?amp=1",
        "www.example.org",
    ]


@pytest.mark.parametrize(
    ("link", "site"),
    [
        ("https://WWW.Example.org/a?b", "example.org"),
        ("fern.example.co.uk/a", "example.co.uk"),
        ("https://fern:word@blog.example.com:80", "example.com"),
        ("example.com/?to=https://example.org", "example.com"),
        ("http://192.0.2.1/a", ""),
        ("at://fern.example/post/1", ""),
        ("HTTPURL", ""),
    ],
)
def test_domain(link, site):
    assert handles.domain(link) == site


PRIVATE = [
    *["@zq", "＠zq", "@ zq", "@Al.Zq", "@al-zq", "@alé.zq", "@иванzq", "@al@zq.online", "@al@zq"],
    *["zq.al@example.org", "zq'al@Example.Org", "ézq@example.org", "did:plc:zq", "zq.bsky.social"],
    *["https://twitter.com/#!/zq/status/1", "x.com/zq", "town.example/@zq", "Example.Net/zq"],
    *["https://zq.example.com", "https://example.com/a'zq[zq]", "at://zq.example/post/zq"],
]


def test_no_part_of_a_name_survives_in_any_setting():
    pseudonyms, rng = Pseudonyms(b"eight or more"), random.Random(0)
    for _ in range(1000):
        text = "".join(
            rng.choice(["", "(", "hi ", ".", "😷", "cc:"]) + name + rng.choice([" ", ", ", ")\n"])
            for name in rng.sample(PRIVATE, 3)
        )
        assert "zq" not in (handles.mask(text) + pseudonyms.in_text(text)).lower(), text


def test_names_that_dodge_the_usual_forms_are_masked():
    text = "RT zq: @\u200bzq @.zq @/zq u/zqa ZQ.BSKY.SOCIAL https://twitter.com/ zq/status/12"
    assert "zq" not in handles.mask(text).lower()


def test_masks_leave_the_sentence():
    text = "@fern.Thanks! Meet @ the pier @ 5, and/or see https://t.co/Ab1. Or desk@example.org"
    assert handles.mask(text) == "@user.Thanks! Meet @ the pier @ 5, and/or see [link]. Or [email]"


def test_a_person_has_one_pseudonym_for_each_key():
    one, other = Pseudonyms(b"first secret"), Pseudonyms(b"second secret")
    assert one.in_text("@Fern: x.com/fern") == f"@{one.of('fern')}: x.com"
    assert len({one.of("1"), other.of("1"), one.of("2"), one.of_id("1")}) == 4
    with pytest.raises(InputError, match="8 characters"):
        Pseudonyms(b"short")


def test_phone_numbers_are_masked_and_other_numbers_are_not():
    phones = (
        "+44 20 7946 0000|(202) 555-0142|1-800-555-0142|020 7946 0000|01.99.00.12.34|2025550142"
    )
    for phone in phones.split("|"):
        assert handles.mask(f"@fern call {phone}, 9 to 5") == "@user call [phone], 9 to 5"
    numbers = "2020-03-01 10:11:12, 01/02/2020, 01.02.2020 at 08 30, $1234567890, 2 050 000 000, "
    numbers += "3.14159265358, 100 200 300, 1000000000, +12% and flight 1234"
    assert handles.mask(numbers) == numbers
