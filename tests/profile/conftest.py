import csv
import random

import pytest

from tweetspacy.components.profile.model import Profiler
from tweetspacy.readers.authors import Author

COMMON = "the a we went to it was so and then today again really more"
MARKERS = {
    "region": {
        "north": "bairn canny howay",
        "south": "innit cheeky mate",
        "west": "lush gert babber",
    },
    "pet": {"cat": "purr whiskers 🐱", "dog": "walkies fetch 🐶"},
}
DIALECTS = {
    "egypt": "انا مش عايز اروح الشغل النهارده عشان الجو وحش اوي\nانت بتعمل ايه دلوقتي يا عم",
    "gulf": "وش فيك اليوم ما تبي تطلع معنا\nالحين ابي اروح السوق بس الزحمة وايد ترا",
    "levantine": "شو بدك نعمل هلق انا كتير زهقان\nليش هيك عم تحكي معي خلينا نروح عالبيت",
    "maghrebi": "واش راك خويا راني عيان بزاف\nعلاش ما بغيتيش تجي معايا للدار ديالي دابا",
}


def invent(count, seed):
    rng, authors = random.Random(seed), []
    for n in range(count):
        labels = {trait: list(options)[n % len(options)] for trait, options in MARKERS.items()}
        words = " ".join([COMMON, *(MARKERS[t][label] for t, label in labels.items())]).split()
        tweets = [" ".join(rng.choices(words, k=9)) for _ in range(8)]
        authors.append(Author(f"writer{seed}x{n}", tweets, labels))
    return authors


@pytest.fixture(scope="session")
def authors():
    return invent(36, 0)


@pytest.fixture(scope="session")
def unseen():
    return invent(12, 1)


@pytest.fixture(scope="session")
def profiler(authors):
    return Profiler.fit([a.text for a in authors], [a.labels for a in authors])


@pytest.fixture
def dialects():
    return DIALECTS


@pytest.fixture
def write_pan(tmp_path):
    def write(authors, name="pan", truth=True):
        folder = tmp_path / name
        folder.mkdir(parents=True)
        for author in authors:
            body = "".join(f"<document><![CDATA[{tweet}]]></document>" for tweet in author.tweets)
            xml = f'<author lang="en"><documents>{body}</documents></author>'
            (folder / f"{author.name}.xml").write_text(xml, "utf-8")
        if truth:
            rows = [["id", *authors[0].labels], *([a.name, *a.labels.values()] for a in authors)]
            (folder / "truth.txt").write_text("\n".join(map(":::".join, rows)), "utf-8")
        return folder

    return write


@pytest.fixture
def write_table(tmp_path):
    def write(authors, name="labelled.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as stream:
            rows = [[a.name, tweet, *a.labels.values()] for a in authors for tweet in a.tweets]
            csv.writer(stream).writerows([["author", "text", *authors[0].labels], *rows])
        return tmp_path / name

    return write
