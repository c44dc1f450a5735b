"""Profile prediction beside the PAN 2017 winner's recipe: python profiles.py PAN_DIR

Both learn the two traits from the same quarter of the training authors, to keep the run short,
and then go from the 600 test authors' text to labels. The recipe counts n-grams once for both.
"""

import json
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path

import tweetspacy

ACCURACY = runpy.run_path(str(Path(__file__).parents[1] / "accuracy" / "profiles.py"))


def milliseconds(
    predict: Callable[[list[str]], object], texts: list[str], warm: list[str]
) -> float:
    predict(warm)
    start = time.process_time()
    predict(texts)
    return 1000 * (time.process_time() - start) / len(texts)


def main(folder: Path) -> None:
    train, test = ACCURACY["split"](folder)
    train, texts = train[::4], [author.text for author in test]
    seen = [author.text for author in train]
    rival = ACCURACY["Winner"](seen).fit(ACCURACY["truth"](train))
    nlp = tweetspacy.load("arabic")
    component = nlp.get_pipe("tweet_profile")
    component.fit(seen, [author.labels for author in train])
    peer = milliseconds(rival.predict, texts, seen[:2])
    paths = {"profile": component.predict, "profile, as Docs": lambda some: list(nlp.pipe(some))}
    for row, predict in paths.items():
        own = milliseconds(predict, texts, seen[:2])
        figures = {"ms_an_author": own, "scikit_learn_ms_an_author": peer, "ratio": peer / own}
        print(json.dumps({"row": row} | {k: round(v, 2) for k, v in figures.items()}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
