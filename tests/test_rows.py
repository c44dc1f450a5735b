import pytest

import tweetspacy
from tweetspacy.errors import InputError


def test_texts_and_docs_give_the_same_rows():
    text = "so scared of the storm tmrw #Weather"
    from_text, from_doc = tweetspacy.to_rows([text, tweetspacy.load()(text)])
    assert from_text == from_doc
    assert (from_text["hashtags"], from_text["fear"] > 0) == (["#Weather"], True)
    assert "tomorrow" in from_text["normalized"]
    assert 0 <= from_text["informative"] < 0.5


def test_a_missing_value_is_refused():
    with pytest.raises(InputError, match="nan"):
        tweetspacy.to_rows(["tea", float("nan")])


def test_a_notebook_shows_corrections_and_emotions_and_no_markup():
    html = tweetspacy.show("<img src=x> terrified tmrw")._repr_html_()
    assert "→ tomorrow" in html
    assert "fear" in html
    assert "<img" not in html
