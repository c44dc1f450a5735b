import pytest
import spacy


@pytest.fixture(scope="session")
def build():
    """Makes a pipeline of the tweet tokenizer and an emotion scorer with some settings."""

    def make(lang="en", **settings):
        tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1"}
        nlp = spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})
        nlp.add_pipe("tweet_emotions", config=settings)
        return nlp

    return make
