import pytest
import spacy

from tweetspacy.bundled import MODELS

TOY = [
    "the/DET/d owls/NOUN/n fish/VERB/v",
    "the/DET/d fish/NOUN/n swim/VERB/v",
    "owls/NOUN/n eat/VERB/v the/DET/d fish/NOUN/n",
    "a/DET/d swim/NOUN/n helps/VERB/v",
]


@pytest.fixture(scope="session")
def build():
    """Makes a pipeline with the tweet tokenizer. A keyword holds a component's settings."""

    def make(*names, **settings):
        tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1"}
        nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
        for name in names:
            nlp.add_pipe(f"tweet_{name}", config=settings.get(name, {}))
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(build):
    return build("tagger", "lemmatizer", "phrases")


@pytest.fixture(scope="session")
def pandemic():
    return MODELS / "tagger" / "pandemic.conllu"


@pytest.fixture
def write_treebank(tmp_path):
    """Writes sentences of `word/UPOS/XPOS` as CoNLL-U."""

    def write(sentences=TOY, name="toy.conllu"):
        lines = []
        for sentence in sentences:
            for number, token in enumerate(sentence.split(), 1):
                word, upos, xpos = token.split("/")
                lines.append("\t".join([str(number), word, "_", upos, xpos, *"_____"]))
            lines.append("")
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write
