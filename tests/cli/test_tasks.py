import json

PLUGIN = """
from __future__ import annotations
from typing import Annotated
from tweetspacy import hookimpl
from tweetspacy.learning.tasks import Model, Option, Task, Trained

def read(paths, upper: bool = False):
    text = paths[0].read_text()
    return (text.upper() if upper else text).split()

def fit(words, output, progress, least_size: Annotated[int, Option("Letters.", min=1)] = 1):
    "Remember words."
    kept = [word for word in words if len(word) >= least_size]
    (output / "words.txt").write_text(" ".join(kept))
    return Trained({"words": len(kept)})

def score(words, nlp: Undefined, model: Model = None):
    known = (model / "words.txt").read_text().split()
    return {"known": sum(word in known for word in words), "nlp": [nlp.lang, nlp.batch_size]}

@hookimpl
def register_tasks():
    return {"words": Task(read, fit, score)}
"""


def test_a_plugins_task_gives_train_and_evaluate(command, install, tmp_path):
    env = install("wordlist", PLUGIN, "[tweetspacy]\nwordlist = wordlist\n")
    (tmp_path / "a.txt").write_text("a kelp forest A KELP")

    def run(line, ok=True):
        return command(*line.split(), cwd=tmp_path, env=env, ok=ok)

    assert json.loads(run("train words a.txt -o m --least-size 2 --json").stdout) == {"words": 3}
    scores = run("evaluate words a.txt --model m --upper --config arabic --nlp.batch_size 7 --json")
    assert json.loads(scores.stdout) == {"known": 2, "nlp": ["ar", 7]}
    assert "--least-size" in run("train words a.txt -o m --least-size 0", ok=False).stderr
