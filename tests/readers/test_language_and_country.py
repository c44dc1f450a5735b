import pytest

from tweetspacy.readers.countries import country_code, country_of_place, country_of_profile
from tweetspacy.readers.language import detect_language, language_code


@pytest.mark.parametrize(
    "text",
    [
        "𝐥𝐨𝐯𝐞 𝐭𝐡𝐢𝐬",
        "lol",
        "ok",
        "love u",
        "im dead",
        "so sad #iorestoacasa",
        "@luca_b me too",
        "COVID-19 day 3",
    ],
)
def test_short_english_is_not_lost(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("oggi piove e restiamo tutti a casa #StayHome", "it"),
        ("mañana nieva en la sierra", "es"),
        ("السماء تمطر اليوم في المدينة", "ar"),
        ("今日は雨です", "ja"),
        ("आज बहुत बारिश हो रही है #भारत", "hi"),
        ("jeg er glad for at have to cykler", "da"),
        ("hari ini hujan lagi di kota", "id"),
        ("#भारत", "und"),
        ("𐐷𐐸𐐹", "und"),
        ("@fernvolt_x9 #rain 🌧 https://t.co/Qw7Zk2LmXa", "und"),
        ("", "und"),
    ],
)
def test_other_languages(text, language):
    assert detect_language(text) == language


def test_labels_become_codes():
    assert {language_code(label) for label in ("EN", "en-GB", "eng", "English", "['en']")} == {"en"}
    assert [language_code(label) for label in ("in", "qme", "42")] == ["id", "und", None]


PROFILES = {
    "GB": ["London", "Cambridge, UK", "somewhere in Wales", "North West, England"],
    "US": ["Paris, TX", "Atlanta, Georgia", "New Mexico", "NYC / LA", "Smallbrook, OH", "U.S.A."],
    "CA": ["London, Ontario", "Toronto, CA"],
    "IT": ["Milano, MI", "ROMA", "Florence, Tuscany", "Italia, Europa"],
    "GE": ["Tbilisi, Georgia"],
    "IN": ["Pune, IN", "मुंबई, भारत"],
    "SA": ["الرياض"],
    "BR": ["São Paulo 🌴"],
    None: [
        *("Earth", "Georgia", "Cambridge", "Worldwide", "home", "Paradise", "South America"),
        *("London | New York", "London, Paris, Berlin", "follow me", "the south", "she/her", "🌍"),
    ],
}


@pytest.mark.parametrize(
    ("location", "country"), [(text, code) for code, texts in PROFILES.items() for text in texts]
)
def test_profiles(location, country):
    assert country_of_profile(location) == country


def test_a_country_column_is_not_in_doubt():
    names = ["Georgia", "Korea, South", "US", "ITA", "uk", "Taiwan*", "Diamond Princess"]
    assert list(map(country_code, names)) == ["GE", "KR", "US", "IT", "GB", "TW", None]
    assert country_code("Holy See") == "VA"
    assert country_of_place("Place(name='Oslo', country_code='NO')") == "NO"
