"""BERTopic with its defaults: python peer_topics.py TEXTS.csv LABELS.json

Run it with the Python of an environment that has `bertopic`. Only UMAP's seed is set.
"""

import csv
import json
import sys
from pathlib import Path

from bertopic import BERTopic

if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8", newline="") as stream:
        texts = [row["text"] for row in csv.DictReader(stream)]
    model = BERTopic()
    model.umap_model.set_params(random_state=0)
    labels, _ = model.fit_transform(texts)
    Path(sys.argv[2]).write_text(json.dumps([None if n < 0 else int(n) for n in labels]))
