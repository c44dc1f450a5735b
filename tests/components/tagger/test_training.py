import json

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from typer.testing import CliRunner

from tweetspacy.bundled import CONFIGS
from tweetspacy.cli.app import build_app
from tweetspacy.components.tagger.training import train_tagger
from tweetspacy.errors import ConfigError, InputError
from tweetspacy.readers.treebank import read_treebank

METHODS = pytest.mark.parametrize("method", ["crf", "hmm"])


def with_model(build, model):
    nlp = build("tagger")
    nlp.get_pipe("tweet_tagger").set_state(model.to_file())
    return nlp


def cli(*words):
    result = CliRunner().invoke(build_app(), [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@METHODS
def test_any_tag_set_is_learned_and_survives_a_memory_zone(method, build, write_treebank):
    model = train_tagger(read_treebank(write_treebank()), method=method, column="xpos")
    nlp = with_model(build, model)
    expected = [("d", "DET"), ("n", "NOUN"), ("v", "VERB")]
    with nlp.memory_zone():
        assert [(token.tag_, token.pos_) for token in nlp("the owls fish")] == expected
    assert [(token.tag_, token.pos_) for token in nlp("the fish swim")] == expected


def test_tags_with_no_universal_tag_leave_pos_alone(build, write_treebank):
    sentences = read_treebank(write_treebank(["hi/_/! you/_/O"]))
    nlp = with_model(build, train_tagger(sentences, method="hmm"))
    doc = nlp(Doc(nlp.vocab, ["hi", "you"], pos=["INTJ", "PRON"]))
    assert [(token.tag_, token.pos_) for token in doc] == [("!", "INTJ"), ("O", "PRON")]


@METHODS
def test_clusters_tag_words_that_the_treebank_lacks(method, build, write_treebank, tmp_path):
    known = {"NOUN": ["ab", "cd", "ef", "gh"], "VERB": ["ij", "kl", "mn", "op"]}
    path = write_treebank([f"{word}/{tag}/_" for tag in known for word in known[tag]])
    entries = [("00", w) for w in [*known["NOUN"], "qr"]] + [
        ("11", w) for w in [*known["VERB"], "st"]
    ]
    (tmp_path / "paths.txt").write_text("".join(f"{bits}\t{word}\t9\n" for bits, word in entries))
    model = train_tagger(read_treebank(path), method=method, clusters=[tmp_path])
    nlp = with_model(build, model)
    assert [nlp(word)[0].pos_ for word in ("qr", "st")] == ["NOUN", "VERB"]


@METHODS
def test_extra_data_adds_words_and_the_main_data_wins(method, build, write_treebank):
    main = read_treebank(write_treebank(["ab/NOUN/_", "cd/VERB/_"] * 2))
    extra = read_treebank(write_treebank(["ab/VERB/_", "ef/VERB/_", "gh/NOUN/_", "ij/SYM/_"] * 3))
    nlp = with_model(build, train_tagger(main, method=method, extra=extra))
    assert [nlp(word)[0].pos_ for word in ("ab", "ef", "gh")] == ["NOUN", "VERB", "NOUN"]


def test_training_is_repeatable(write_treebank):
    sentences = read_treebank(write_treebank())
    first, second = (train_tagger(sentences).to_file().to_files() for _ in range(2))
    assert first == second


def test_the_hmm_steps_are_probabilities(pandemic):
    model = train_tagger(read_treebank(pandemic), method="hmm")
    assert np.exp(model.chain).sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_bad_training_data_is_refused(write_treebank):
    with pytest.raises(InputError, match=r"toy\.conllu, line 3: the word 'b'"):
        train_tagger(read_treebank(write_treebank(["a/DET/_", "b/_/_"])))
    with pytest.raises(InputError, match="501 distinct tags"):
        train_tagger(read_treebank(write_treebank([f"a/T{n}/_" for n in range(501)])))
    with pytest.raises(InputError, match="same tag set"):
        train_tagger(
            read_treebank(write_treebank()), extra=read_treebank(write_treebank(["a/Q/_"]))
        )


def test_train_and_evaluate_commands(pandemic, tmp_path):
    assert cli("train", "tagger", pandemic, "--output", tmp_path)["sentences"] == 54
    scores = cli("evaluate", "tagger", pandemic, "--model", tmp_path)
    assert scores["upos"] > 95 and scores["upos_upper_case"] > 90


def test_evaluate_counts_wrong_tags(write_treebank):
    path = write_treebank(["I/PRON/_ like/verb/_ the/DET/_ tea/SYM/_"])
    assert cli("evaluate", "tagger", path)["upos"] == 75


def test_evaluate_phrases(tmp_path):
    lines = ["-DOCSTART- O", "", "We O", "met O", "in O", "New B-LOC", "York I-LOC", "", "Wow B-X"]
    (tmp_path / "a.bio").write_text("\n".join(lines))
    scores = cli("evaluate", "phrases", tmp_path / "a.bio")
    assert (scores["entities"], scores["exact_recall"]) == (2, 50)
    (tmp_path / "a.bio").write_text("We O\nmet")
    with pytest.raises(InputError, match=r"a\.bio, line 2"):
        cli("evaluate", "phrases", tmp_path / "a.bio")


def test_spacy_train(write_treebank, tmp_path):
    vocab, toy, data = spacy.blank("en").vocab, write_treebank(), tmp_path / "toy.spacy"
    docs = [Doc(vocab, s.words, pos=s.upos, tags=s.xpos) for s in read_treebank(toy)]
    DocBin(docs=docs).to_disk(data)
    settings = "initialize.components.tweet_tagger"
    overrides = {"paths.train": str(data), "paths.dev": str(data)}
    overrides |= {f"{settings}.column": "xpos", f"{settings}.extra": [str(toy)]}
    train(CONFIGS / "train-tagger.cfg", tmp_path / "out", overrides=overrides)
    nlp = spacy.load(tmp_path / "out" / "model-best")
    assert nlp.meta["performance"]["tag_acc"] == 1
    assert [token.tag_ for token in nlp("the fish swim")] == ["d", "n", "v"]


def test_initialize_without_tags_keeps_the_model(build):
    nlp = build("tagger")
    nlp.initialize()
    assert nlp("I like tea")[1].pos_ == "VERB"


@METHODS
def test_the_encoder_tags_what_a_small_treebank_lacks(method, build, write_treebank, tmp_path):
    misleading = write_treebank(["the/DET/_ zib/NOUN/_", "the/DET/_ wug/VERB/_ zib/NOUN/_"])
    folder = tmp_path / "model"
    cli("train", "tagger", misleading, "--method", method, "--encoder-weight", 50, "-o", folder)
    found = [
        [token.pos_ for token in nlp("those dogs ate an apple")]
        for nlp in (
            build("tagger", tagger={"model": str(folder), "use_encoder": use})
            for use in (True, False)
        )
    ]
    assert found[0] == ["DET", "NOUN", "VERB", "DET", "NOUN"] != found[1]


def test_the_encoder_is_refused_for_data_with_no_universal_tags(write_treebank):
    with pytest.raises(ConfigError, match="17 Universal POS tags"):
        train_tagger(read_treebank(write_treebank(["hi/_/! you/_/O"])), encoder_weight=1)
