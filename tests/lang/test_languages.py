import pickle
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import tweetspacy
from tweetspacy import pipeline
from tweetspacy.components.tokenizer.languages import splitter_for
from tweetspacy.errors import ConfigError
from tweetspacy.lang.folder import Folder, folder_of
from tweetspacy.text.slurs import adds_slur
from tweetspacy.values.results import Source

SIX = ("es", "pt", "fr", "it", "de", "ar")
splitter = cache(splitter_for)


@cache
def lemmatizer(code):
    overrides = {"nlp.pipeline": ["tweet_lemmatizer"]}
    return pipeline.from_source(Source(code, None, overrides, light=True))


@pytest.mark.parametrize(
    ("code", "tokens"),
    [
        ("it", "l'|emergenza dell’|acqua c'|è vent'|anni l'|#Italia all'|11"),
        ("it", "un po' di liberta' perche'|? '|la scuola|' dott. Rossi"),
        ("fr", "j'|ai qu’|il aujourd'hui quelqu'un jusqu'|à dont peut-être rendez-vous"),
        ("fr", "dit|-il a|-t-elle est|-ce Saint-Pierre-des-Corps d'|#ici M. Roux"),
        ("de", "im Corona-Krise geht|'s bzw. z.B. E-Mail #Bahn|-|@fern"),
        ("pt", "sexta-feira chama|-se vendê|-la R$|10 d'água p/"),
        ("es", "¿|Qué|? ¡|Sí|! Sra. EE.UU. Madrid|-|Sevilla https://fern.org/a-b"),
        ("ar", "مرحبا|، كيف|؟ #صباح_الخير"),
        ("nl", "im gonna"),
        ("en", "i|m gon|na l'emergenza"),
    ],
)
def test_tokens_follow_the_languages_rules(code, tokens):
    found = [splitter(code).split(chunk) for chunk in tokens.replace("|", "").split()]
    assert " ".join(map("|".join, found)) == tokens


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(SIX),
    st.lists(st.sampled_from([*"l'’-.$#é1s😀", "qu", "il", "po", "se", "dott"])),
)
def test_tokens_spell_the_text(code, parts):
    tokens = splitter(code).split("".join(parts))
    assert all(tokens) and "".join(tokens) == "".join(parts)


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("it", "I medici chiedono piu' liberta' a Monti", "medico chiedere libertà Monti"),
        ("it", "Casi e lavoro: il governo resta a casa ahahah", "caso lavoro governo restare casa"),
        ("es", "Las niñas piden informacion a Morales en Mexico",
         "niña pedir información Morales México"),
        ("pt", "As filhas compraram livros pra vc kkkk", "filha comprar livro"),
        ("fr", "Les enfants n’aiment pas les hôpitaux mdr", "enfant aimer hôpital"),
        ("de", "Schulen melden im haus neue Fälle", "Schule melden haus neu Fall"),
        ("ar", "وفي بالمدرسةِ للمدرسه والله ههههه", "مدرسة مدرسة الله"),
    ],
)  # fmt: skip
def test_content_words_read_well(code, text, words):
    nlp = lemmatizer(code)
    kept = [
        t.lemma_ for t in nlp(text) if not (t.is_stop or t.is_punct or nlp.vocab[t.lemma].is_stop)
    ]
    assert " ".join(word.replace("المدرسة", "مدرسة") for word in kept) == words


@pytest.mark.parametrize("code", SIX)
def test_no_lemma_adds_a_slur(code):
    risky = [form for form, lemma in folder_of(code).lemmas.items() if adds_slur(form, lemma)]
    doc = lemmatizer(code)(" ".join(["a", *risky]))
    assert not any(adds_slur(token.text, token.lemma_) for token in doc)


def test_a_languages_pipeline_is_an_ordinary_one(tmp_path):
    nlp, text = tweetspacy.load(lang="Italian"), "I treni dell'alba"
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        doc = copy(text)
        assert [token.lemma_ for token in doc if not token.is_stop] == ["treno", "alba"]
        assert sum(doc._.sentiment.values()) == pytest.approx(1)
    with nlp.memory_zone():
        nlp("gatti neri")
    assert nlp("gatti neri")[0].lemma_ == "gatto"
    assert tweetspacy.show(text, lang="it").data["tokens"][2]["text"] == "dell'"


def test_load_gives_any_language_and_refuses_what_it_cannot():
    dutch = tweetspacy.load(lang="nl")
    assert (dutch.lang, dutch.pipe_names, dutch("het")[0].is_stop) == ("nl", [], True)
    assert "sentiment" not in tweetspacy.to_rows("bore da", lang="cy")[0]
    assert "tweet_profile" in tweetspacy.load(lang="ar").pipe_names
    assert tweetspacy.load("drias", lang="en").pipe_names == ["tweet_emotions"]
    with pytest.raises(ConfigError, match="no pipeline for es"):
        tweetspacy.load("drias", lang="es")
    with pytest.raises(ConfigError, match="ISO 639"):
        tweetspacy.load(lang="spanishh")


@pytest.mark.parametrize("rules", ["elisions = 'l'", "elision = '('", "compounds = 'yes'", "="])
def test_wrong_rules_are_named(tmp_path, rules):
    (tmp_path / "rules.toml").write_text(rules)
    with pytest.raises(ConfigError, match=r"rules\.toml"):
        Folder(tmp_path).is_stop("a")
