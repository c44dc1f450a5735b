import random

import pytest
import spacy
from spacy.training import Example

TOPICS = {
    "food": ("soup", "noodles", "baking", "garlic", "dinner", "pancakes"),
    "sport": ("match", "goal", "striker", "league", "referee", "tackle"),
    "weather": ("rain", "storm", "frost", "sunshine", "drizzle", "thunder"),
}
FILLER = ("the", "today", "really", "such", "again", "here", "tonight", "people", "about", "more")


@pytest.fixture
def blank():
    tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1"}
    return lambda: spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture
def invent():
    """Makes examples whose words give away their topics. `cats` maps a set of topics to labels."""

    def make(nlp, cats, size=90, most=1, seed=0):
        chance = random.Random(seed)
        examples = []
        for _ in range(size):
            topics = chance.sample(sorted(TOPICS), chance.randint(1, most))
            words = [word for topic in topics for word in chance.sample(TOPICS[topic], 2)]
            words += chance.sample(FILLER, 4)
            chance.shuffle(words)
            examples.append(
                Example.from_dict(nlp.make_doc(" ".join(words)), {"cats": cats(topics)})
            )
        return examples

    return make
