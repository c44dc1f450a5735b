import pytest

from tweetspacy.components.profile.text import FORMS, has_letters, main_scripts

TWEET = "@Fern_9 So GOOD!!😀 #tea_time https://example.org/a\nمَرْحبـــا 12"


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        ("raw", ["@Fern_9 So GOOD!!😀 #tea_time §", "مَرْحبـــا 12"]),
        ("tokens", ["@fern_9 so good ! ! 😀 #tea_time §", "مَرْحبـــا 12"]),
        ("letters", ["so good tea time", "مرحبا"]),
        ("arabic", ["", "مرحبا"]),
        ("symbols", ["@a a a!!😀 #a §", "a a"]),
    ],
)
def test_forms(form, lines):
    assert [" ".join(line.split()) for line in FORMS[form](TWEET).split("\n")] == lines


def test_presentation_forms_become_plain_and_indic_vowels_stay():
    assert FORMS["arabic"]("\ufee3\ufeae\ufea3\ufe92\ufe8e") == "مرحبا"
    assert FORMS["letters"]("किताब") == "किताब"


def test_self_descriptions_keep_the_ending_that_marks_gender():
    assert "0ة" in FORMS["self"]("وانا تعبانة اليوم").split()
    assert FORMS["self"]("هي تعبانة اليوم") == ""


@pytest.mark.parametrize("form", FORMS)
def test_odd_characters_break_nothing(form):
    assert "\0" not in FORMS[form]("\ud800 \U0010ffff ﷺ \u200d")
    assert FORMS[form]("") == ""


def test_only_letters_of_the_models_scripts_count():
    assert main_scripts(["сегодня тепло и солнечно, ok"], ["tokens"]) == ["CYRILLIC"]
    assert has_letters("今日は天気", ["CJK", "HIRAGANA"], 5)
    assert not has_letters("hi @a_long_handle https://example.org/long тепло", ["LATIN"], 3)
