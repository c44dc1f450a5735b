"""Makes the folder `0.1.0`: what that release saves, and the results that it gives from them.

Run it once, with that release installed: `python make.py CHECKOUT`, where CHECKOUT has its docs.
The tests call `contents` and `results` again, with today's code.
"""

import csv
import gzip
import json
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import spacy
from typer.testing import CliRunner

import tweetspacy
from tweetspacy.bundled import MODELS, SAMPLE
from tweetspacy.cli.app import build_app

SAVED = Path(__file__).resolve().parent / "0.1.0"
TEXTS = [
    "we are walkin home and my hands are cracked from all the soap",
    "The county confirms 14 new cases and the schools are closed",
    "so scared for my gran tonight #washyourhands",
]
TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "tweetspacy.Tokenizer.v1"}}}
# Folder -> the components that use it. Paths are relative to SAVED.
PIPELINES = {
    "classifier": {"tweet_classifier": {"model": "classifier"}},
    "informative": {"tweet_informative": {"model": "informative"}},
    "ipsh": {"tweet_tagger": {"model": "crf"}, "tweet_informative": {"model": "ipsh"}},
    "crf": {"tweet_tagger": {"model": "crf"}},
    "hmm": {"tweet_tagger": {"model": "hmm", "method": "hmm"}},
    "normalizer": {"tweet_normalizer": {"model": "normalizer"}},
    "emotions": {"tweet_emotions": {"model": "emotions", "hashtag_model": "hashtags"}},
    "blend": {"tweet_profile": {"model": "blend"}},
    "stack": {"tweet_profile": {"model": "stack"}},
}
# The columns that docs/store.md promises.
TABLES = {
    "tweets": "n, id, text, created_at, author, lang, source, location, country, is_retweet, "
    "lang_source, country_source, input",
    "emotions": "tweet_id, anger, anticipation, disgust, fear, joy, sadness, surprise, trust, "
    "negative, positive",
    "annotations": "tweet, in_language, words, template, fear, informative, normalized, topic_home",
    "tokens": "tweet_id, position, text, kind, norm, lemma, pos, tag, tweet",
    "baskets": "tweet, items",
    "patterns": "items, length, count, support",
    "rules": "antecedent, consequent, count, support, confidence, lift",
    "rejects": "file, position, reason, record",
    "runs": "command, settings, versions",
    "inputs": "path, read, added",
}


def contents(database):
    """Table -> its rows, as plain sqlite3 reads them."""
    with closing(sqlite3.connect(database)) as connection:
        return {
            table: sorted(connection.execute(f"SELECT {columns} FROM {table}"), key=repr)
            for table, columns in TABLES.items()
        }


def build(name):
    nlp = spacy.blank("en", config=TOKENIZER)
    for factory, settings in PIPELINES[name].items():
        nlp.add_pipe(factory, config=settings)
    return nlp


def results(nlp):
    """All that a pipeline says of TEXTS, as a flat dict."""
    found = {}
    for number, doc in enumerate(nlp.pipe(TEXTS)):
        own = dict(doc.cats)
        if "tweet_tagger" in nlp.pipe_names:
            own["tags"] = " ".join(token.pos_ for token in doc)
        if "tweet_normalizer" in nlp.pipe_names:
            own["normalized"] = doc._.normalized
        if "tweet_emotions" in nlp.pipe_names:
            own |= doc._.emotions
        if "tweet_profile" in nlp.pipe_names:
            own |= doc._.profile["topic"]
        found |= {f"{number} {key}": value for key, value in own.items()}
    return found


def run(line):
    result = CliRunner().invoke(build_app(), line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_inputs():
    lines = SAMPLE.read_text("utf-8").splitlines()
    Path("tweets.csv").write_text("\n".join(lines[:61]), "utf-8")
    texts = dict.fromkeys(row["text"] for row in csv.DictReader(lines) if row["lang"] == "en")
    with Path("labelled.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "topic", "informative", "fear"])
        for text in list(texts)[:70]:
            topic = "hands" if "hand" in text.lower() else "home" if "my " in text else "other"
            marks = [int(bool(re.search(cue, text))) for cue in (r"\d", "scar|worr|panic|fever")]
            writer.writerow([text, topic, *marks])
    shutil.copy(MODELS / "tagger" / "pandemic.conllu", "tagged.conllu")
    verbs = ["walk", "talk", "jump", "sing", "read", "cook", "wash", "paint", "climb", "dream"]
    Path("scowl").mkdir()
    Path("scowl/english-words.10").write_text("we\nare\n" + "".join(f"{v}ing\n" for v in verbs))
    Path("corpus.txt").write_text("".join(f"{w} are {v}ing\n" for v in verbs for w in "abc"))
    Path("own.norm").write_text("".join(f"we\twe\nare\tare\n{v}in\t{v}ing\n\n" for v in verbs))


def train():
    run("train classifier labelled.csv --label topic --name topic -o classifier")
    run("train informative labelled.csv --label informative -o informative")
    run("train clusters tweets.csv --clusters 8 --min-count 2 -o clusters")
    run("train tagger tagged.conllu --clusters clusters --epochs 20 -o crf")
    run("train tagger tagged.conllu --method hmm -o hmm")
    run("train informative labelled.csv --label informative --config ipsh --base tree --top svm "
        "--components.tweet_tagger.model crf -o ipsh")  # fmt: skip
    run("train hashtags tweets.csv --no-english -o hashtags")
    run("train normalizer own.norm --scowl scowl --corpus corpus.txt -o normalizer")
    run("train emotions labelled.csv --lexicon nrc -o emotions")
    views = '--components.tweet_profile.views [{"words":[1,1]},{"chars":[2,3],"limit":300}]'
    run(f"train profile labelled.csv --trait topic {views} -o blend")
    run(f"train profile labelled.csv --trait topic {views} --config abbassi -o stack")
    config = Path("classifier/pipeline.cfg")
    config.write_text(config.read_text().replace(f"{Path.cwd().as_posix()}/", ""))


def save_pipeline():
    nlp = build("normalizer")
    for name in ("crf", "emotions", "informative", "classifier"):
        ((factory, settings),) = PIPELINES[name].items()
        nlp.add_pipe(factory, config=settings)
    nlp.add_pipe("tweet_lemmatizer", after="tweet_tagger")
    nlp.add_pipe("tweet_phrases", after="tweet_lemmatizer")
    nlp.to_disk("pipeline")
    shutil.make_archive("pipeline", "zip", "pipeline")
    return results(tweetspacy.load("pipeline"))


def read_docs(checkout):
    """Page -> its Python examples, and command -> its options."""
    pages = [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]
    block = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
    examples = {page.name: block.findall(page.read_text("utf-8")) for page in pages}
    reference = (checkout / "docs" / "commands.md").read_text("utf-8")
    sections = dict(part.split("\n", 1) for part in reference.split("\n## ")[1:])
    commands = {}
    for heading, body in sections.items():
        if name := re.match(r"`([a-z ]+[a-z])", heading):
            body += "".join(sections[panel] for panel in re.findall(r"\[(\w+)\]\(#", body))
            cells = re.findall(r"^\| `(-[^`]+)`", body, re.MULTILINE)
            commands[name[1]] = " ".join(cells).replace(" / ", " ")
    return {"examples": {page: own for page, own in examples.items() if own}, "commands": commands}


def main(checkout):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write_inputs()
        train()
        run("run tweets.csv --db tweets.db --config classifier/pipeline.cfg --min-count 3")
        expected = {name: results(build(name)) for name in PIPELINES}
        expected["pipeline"] = save_pipeline()
        for folder in (*PIPELINES, "clusters", "hashtags"):
            shutil.copytree(folder, SAVED / folder)
        for file in ("pipeline.zip", "tweets.csv"):
            shutil.copy(file, SAVED)
        with closing(sqlite3.connect("tweets.db", isolation_level=None)) as connection:
            for table, column in (("state", "value"), ("runs", "settings"), ("inputs", "path")):
                relative = f"UPDATE {table} SET {column} = replace({column}, ?1, '')"
                connection.execute(f"{relative} WHERE instr({column}, ?1)", [f"{scratch}/"])
            connection.execute("VACUUM")
        database = Path("tweets.db").read_bytes()
        assert scratch.encode() not in database
        (SAVED / "tweets.sqlite.gz").write_bytes(gzip.compress(database))
    for name, data in {"results": expected, "docs": read_docs(checkout)}.items():
        text = json.dumps(data, indent=1, ensure_ascii=False)
        (SAVED / f"{name}.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
