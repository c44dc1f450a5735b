import pytest
import spacy

OURS = {"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}


@pytest.fixture(scope="session")
def make():
    """Builds a pipeline of our tokenizer, or spaCy's, and a normalizer with these settings."""

    def build(ours=True, **settings):
        nlp = spacy.blank("en", config=OURS if ours else {})
        nlp.add_pipe("tweet_normalizer", config=settings)
        return nlp

    return build


@pytest.fixture(scope="session")
def nlp(make):
    return make()


@pytest.fixture
def write(tmp_path):
    def to_file(text, name="words.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return to_file
