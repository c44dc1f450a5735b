import json
import math

import pytest
from spacy.tokens import Doc
from spacy.training import Example
from typer.testing import CliRunner

from tweetspacy.cli.app import build_app
from tweetspacy.components.normalizer import training
from tweetspacy.components.normalizer.data import read_normalized, score_norms
from tweetspacy.components.normalizer.learned import Learned
from tweetspacy.components.normalizer.model import Model
from tweetspacy.components.normalizer.sources import Corpus, Evidence, read_scowl
from tweetspacy.errors import ConfigError, InputError, ModelError
from tweetspacy.learning import metrics
from tweetspacy.readers.treebank import Sentence

NORMS = "at\tat\nzqf\tkelp festival\ntmrw\ttomorrow\n\n" * 3


def labelled(words, norms):
    return Sentence(words=words.split(), norms=norms.split("|"), spaces=[True] * len(words.split()))


def run(*words):
    result = CliRunner().invoke(build_app(), [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_metrics_by_hand():
    tweet = labelled("u gonna lik it lil cat !", "you|going to|like|it|little|cat|!")
    scores = score_norms([tweet], [["you", "going to", "lick", "IT", "lil", "cart", "!"]])
    assert scores == pytest.approx(
        {
            "tokens": 7,
            "to_normalize": 4,
            "err": (2 - 1) / 4,
            "accuracy": 4 / 7,
            "precision": 2 / 4,
            "recall": 2 / 4,
            "f1": 2 / 4,
            "miss_rate": 1 / 4,
            "false_alarm_rate": 1 / 2,
            "wer": 3 / 8,
            "bleu": 0,
        }
    )


def test_bleu_by_hand():
    reference = list("abcdefg")
    assert metrics.bleu([(reference, reference)]) == 1
    expected = (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25 * math.exp(1 - 7 / 5)
    assert metrics.bleu([(reference, list("abcdx"))]) == pytest.approx(expected)


def test_reading_norms(write):
    (tweet,) = read_normalized([write("\ufeffhead\theadache\r\nache\t\r\n\r\n\r\n", "a.norm")])
    assert (tweet.words, tweet.norms) == (["head", "ache"], ["headache", ""])


@pytest.mark.parametrize("line", ["u you", "u\tyou\tPRON", "\tyou"])
def test_a_malformed_line_is_named(write, line):
    with pytest.raises(InputError, match=r"bad\.norm, line 3"):
        read_normalized([write(f"a\ta\n\n{line}\n", "bad.norm")])


def test_an_empty_file_is_refused(write):
    with pytest.raises(InputError, match="holds no sentences"):
        read_normalized([write("\n", "empty.norm")])


def test_a_treebank_leaves_out_typos_and_clitics(write):
    rows = [("ca", "_"), ("n't", "_"), ("sea", "Typo=Yes"), ("it", "_")]
    text = "".join(f"{i}\t{w}\t_\tX\t_\t{f}\t_\t_\t_\t_\n" for i, (w, f) in enumerate(rows, 1))
    assert read_normalized([write(text, "a.conllu")])[0].norms == [None, None, None, "it"]


def test_train_onwards_then_evaluate(write, write_config, make, tmp_path):
    data, config = write(NORMS, "own.norm"), write_config("tweet_normalizer")
    assert run("evaluate", "normalizer", data, "--config", config)["err"] == 0.5
    assert run("train", "normalizer", data, "--output", tmp_path / "own")["tweets"] == 3
    scores = run("evaluate", "normalizer", data, "--config", config, "--model", tmp_path / "own")
    assert scores["err"] == 1
    doc = make(model=str(tmp_path / "own"))("zqf sooo far, vitamin c")
    assert doc._.normalized == "kelp festival so far, vitamin c"


def test_half_the_inputs_of_a_new_model_are_refused(write, tmp_path):
    with pytest.raises(ConfigError, match="--corpus"):
        run("train", "normalizer", write(NORMS), "--output", tmp_path, "--scowl", tmp_path)


def test_initialize_learns_only_from_labels(make):
    nlp = make()
    before = nlp.get_pipe("tweet_normalizer").to_bytes()
    plain = Doc(nlp.vocab, ["u", "ca", "n't"])
    plain[2].norm_ = "not"
    nlp.initialize(lambda: [Example(nlp.make_doc(plain.text), plain)])
    assert nlp.get_pipe("tweet_normalizer").to_bytes() == before

    gold = Doc(nlp.vocab, ["at", "zqf"])
    gold[1].norm_ = "kelp festival"
    examples = [Example(nlp.make_doc(gold.text), gold)] * 3
    assert nlp.evaluate(examples)["norm_err"] == 0
    nlp.initialize(lambda: examples)
    assert nlp.evaluate(examples)["norm_err"] == 1


@pytest.fixture
def evidence(write, tmp_path):
    verbs = "walk talk jump sing read cook wash paint climb dream knock float drift march plant"
    write("we\nare\n" + "".join(f"{verb}ing\n" for verb in verbs.split()), "english-words.10")
    write("Merlin\n", "english-upper.50")
    dictionary = read_scowl(tmp_path)
    texts = [f"{who} are {verb}ing" for verb in verbs.split() for who in ("we", "all", "both")]
    corpus = Corpus.count(texts, dictionary)
    return Evidence(dictionary, corpus, {"plantin": ("01", 5), "planting": ("01", 50)}, {})


def test_a_new_model_learns_a_pattern_and_survives_saving(evidence, tmp_path):
    verbs = [word for word in evidence.dictionary if word.endswith("ing")]
    unseen = ["drifting", "marching", "planting"]
    tweets = [labelled(f"we are {v[:-1]}", f"we|are|{v}") for v in verbs if v not in unseen]
    training.build(tweets, evidence).to_file().save(tmp_path / "new")
    method = Learned(Model.load(tmp_path / "new"))
    norms = method.normalize(["we", "driftin", "are", "marchin", "we", "plantin", "are", "merlin"])
    assert norms[1::2] == [*unseen, "merlin"]


def test_a_new_model_needs_changed_words(evidence):
    with pytest.raises(ModelError, match="more labelled tweets"):
        training.build([labelled("we are", "we|are")], evidence)
