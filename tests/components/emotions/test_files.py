import pytest

from tweetspacy.components.emotions.files import read_lexicon
from tweetspacy.errors import InputError

SEA = {"squall": {"fear": 1.0, "negative": 1.0}, "calm sea": {"joy": 1.0}}
VALENCES = {"squall": {"negative": 2.0}, "calm sea": {"positive": 1.5}}
FRENCH = "English Word\tfear\tjoy\tFrench Word\nsquall\t1\t0\tgrain\ngust\t0\t1\tgrain\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="own.txt", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_lexicon(tmp_path / name, **options).entries

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("squall\tfear\t1\nsquall\tjoy\t0\nsquall\tnegative\t1\ncalm sea\tjoy\t1\n", SEA),
        ("word,sentiment\nsquall,fear\nsquall,negative\ncalm-sea,joy\n", SEA),
        ("emotion,term\nfear,squall\nnegative,squall\njoy,calm sea\n", SEA),
        (
            "\ufeffSea;;\r\n;;\r\nTerm;Emotion;Weight\r\n"
            '"Squall";Fear;1,0\r\nsquall;negative;\r\n calm sea ;JOY;1',
            SEA,
        ),
        ("Sea words, by me\n\nterm,emotion\nsquall,fear\nsquall,negative\ncalm sea,joy", SEA),
        ("term,fear,joy,negative\nsquall,1,,1\ncalm sea,0,TRUE,0\n", SEA),
        ("# Mine.\nsquall\t-2\ncalm sea\t1.5\n", VALENCES),
        ('"","word","value"\n"1","squall",-2\n"2","calm sea",1.5\n', VALENCES),
        ("squall\t-2.0\t0.5\t[-2, -1, -3]\ncalm sea\t1.5\t0.5\t[1, 2, 1]\n", VALENCES),
        (
            ":D\t2\t0.5\t[2, 2]\n):\t-1\t0\t[-1, -1]\n",
            {":d": {"positive": 2}, "):": {"negative": 1}},
        ),
        (FRENCH, {"grain": {"fear": 1, "joy": 1}}),
        ("squall\tgrain\tfear\t0.5\n", {"grain": {"fear": 0.5}}),
        (
            "fear\tfear\t1\njoy\tjoy\t1\nkelp\tjoy\t0\n",
            {"fear": {"fear": 1}, "joy": {"joy": 1}, "kelp": {}},
        ),
        ("cafe\u0301,,joy\n", {"café": {"joy": 1}}),
        ("squall\t1\ncalm sea\t0\n", {"squall": {"positive": 1}, "calm sea": {}}),
    ],
)
def test_layouts(read, text, expected):
    assert read(text) == expected


def test_json(read):
    assert read('{"Squall": ["fear", "negative"], "calm sea": {"joy": 1}}', "own.json") == SEA


def test_bing(read):
    entries = read(
        b";;;;\r\n; Words, by Liu\r\n;\r\n\r\n2-faced\r\nsquall\r\nna\xefve\r\n",
        "negative-words.txt",
    )
    assert entries["squall"] == entries["2 faced"] == {"negative": 1}


def test_a_file_of_many_languages_needs_a_column(read):
    text = "English Word\tfear\tFrench\tGerman\nsquall\t1\tgrain\tBö\n"
    with pytest.raises(InputError, match=r"`column`.*French, German"):
        read(text)
    assert read(text, column="german") == {"bö": {"fear": 1}}


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("a,fear\nb,joy\nc,feer\n", "own.csv", "line 3: Unknown emotion 'feer'"),
        ("a,feer\nb,joy\nc,fear\n", "own.csv", "line 1: Unknown emotion 'feer'"),
        ("a,fear,1\nb,joy,lots\n", "own.csv", "line 2: 'lots' is not a number"),
        ("a,fear,-1\n", "own.csv", "line 1: the weight -1"),
        ("a\tfear\nb joy\n", "own.txt", "line 2: Unknown emotion ''"),
        ("a,b\nc,d\n", "own.csv", "no column holds"),
        ("a\nb\n", "own.txt", "name must hold one emotion"),
        ("", "own.txt", "no terms"),
        ("{}", "own.json", "no terms"),
        ("{", "own.json", "not valid JSON"),
        ('{"a": 1}', "own.json", "list of emotions"),
        (b"caf\xe9,joy", "own.csv", "not UTF-8"),
    ],
)
def test_mistakes(read, text, name, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_a_translation_with_its_own_negators(build, tmp_path):
    (tmp_path / "fr.txt").write_text(FRENCH, "utf-8")
    nlp = build("xx", lexicons=[str(tmp_path / "fr.txt")], negators=["sans"])
    assert [match["negated"] for match in nlp("Grain, sans grain")._.emotion_matches] == [0, 1]


def test_a_missing_file(build):
    with pytest.raises(InputError, match=r"no lexicon file gone\.csv"):
        build(lexicons=["gone.csv"])("x")
