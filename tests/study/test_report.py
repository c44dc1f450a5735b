import json
import re

import pytest

from tweetspacy.corpus.mine import mine_store
from tweetspacy.corpus.report import write_report
from tweetspacy.errors import InputError
from tweetspacy.store import Filter, open_store
from tweetspacy.store.patterns import all_runs
from tweetspacy.study import (
    Cases,
    Chart,
    Evidence,
    Finding,
    NoData,
    Section,
    Study,
    StudyOptions,
    Table,
    labels,
    provenance,
)
from tweetspacy.text.pseudonyms import Pseudonyms


@pytest.fixture
def report(tmp_path):
    """The page of a store, without the chart library, after checking that no section failed."""

    def write(store, *arguments):
        assert write_report(store, tmp_path / "r.html", *arguments) == []
        return (tmp_path / "r.html").read_text("utf-8").partition("<footer>")[0]

    return write


def test_it_leads_with_findings_and_ends_with_methods(annotated, month, report):
    header, _, body = report(annotated(month)).partition("</header>")
    assert "The words are more negative than positive" in header
    assert "The strongest rule" in header
    assert header.index("The words are more") < header.index("The commonest")
    assert re.findall(r'<section id="section-(\w+)', body)[-1] == "methods"
    assert "No case counts were given" in body


@pytest.mark.parametrize(
    ("tweets", "filters", "reason"),
    [
        ([], Filter(), "There are no tweets."),
        (["hope"], Filter(country=["FR"]), "No tweet matches the filters."),
        (["hope"], Filter(), "No tweet has a date."),
        ([{"text": "hola", "lang": "es"}], Filter(), "No tweet is in a language that"),
    ],
)
def test_a_section_without_data_says_why(annotated, report, tweets, filters, reason):
    assert reason in report(annotated(tweets), None, filters)


def test_a_store_that_is_not_annotated_says_so(make_store, report):
    with open_store(make_store([{"text": "a", "created_at": "2020-03-01T00:00:00Z"}])) as store:
        assert "tweetspacy annotate" in report(store)


def test_a_slice_shows_its_own_patterns_and_stores_nothing(annotated, report):
    tweets = [
        {"text": f"{theme} n{code}{i}", "country": code}
        for code, themes in {"GB": ("tea milk", "rain"), "US": ("coffee cream", "sun")}.items()
        for i, theme in enumerate(themes * 20)
    ]
    with open_store(annotated(tweets).path, write=True) as store:
        mine_store(store)
        assert "coffee" in report(store)
        page = report(store, None, Filter(country=["GB"]))
        assert "milk + tea" in page or "tea + milk" in page
        assert "coffee" not in page
        assert len(all_runs(store)) == 1


def test_quotes_are_masked_or_left_out_and_so_are_a_plugins(annotated, month, report, add_hook):
    def quoting(study):
        rows = [{"n": 1, "examples": ["plugin quote for @zq_two"]}]
        finding = Finding("So.", base="all", evidence=Evidence(50), example="said @zq_three")
        return Section("Quoting", [Table("T", rows), Chart("C", rows, "n", "n")], [finding])

    add_hook("register_report_sections", quoting=quoting)
    store = annotated([t | {"text": f"{t['text']} t.co/Zq{n}"} for n, t in enumerate(month)])
    masked = report(store)
    assert "plugin quote for @user" in masked and "[link]" in masked and "zq" not in masked.lower()
    assert "@zq_three" in report(store, StudyOptions(masked=False))
    bare = report(store, StudyOptions(examples=False))
    assert "<blockquote" not in bare and "plugin quote" not in bare and "filler" not in bare


def test_groups_cannot_quote_tweets(annotated, report):
    with pytest.raises(InputError, match="free text"):
        report(annotated(["hope"]), StudyOptions(by="text", examples=False))


def test_pseudonyms_hide_every_account(annotated, month, report):
    named = [t | {"author": f"zq{n % 2}", "source": f"zq app {n % 3}"} for n, t in enumerate(month)]
    store, pseudonyms = (
        annotated([t | {"airline": t["author"]} for t in named]),
        Pseudonyms(b"k" * 8),
    )
    options = StudyOptions(by=["author"], pseudonyms=pseudonyms)
    page = report(store, options, Filter(where=["author=zq0,zq1"]))
    assert pseudonyms.of("zq0") in page and "zq" not in page
    assert "zq" not in report(store, StudyOptions(pseudonyms=pseudonyms))


def test_an_app_that_one_account_uses_is_not_named(annotated, report):
    apps = ["Web", "Web", "Phone", "Phone", "zq4 autoposter"]
    page = report(
        annotated([{"text": "a", "author": f"zq{n}", "source": app} for n, app in enumerate(apps)])
    )
    assert "Phone" in page and "autoposter" not in page


def test_any_classifier_is_shown_but_one_for_a_subject_only_on_it(annotated, month, report):
    tweets = [t | {"stance": ("for", "against")[n % 4 == 0]} for n, t in enumerate(month)]
    page = report(annotated(tweets))
    assert (
        "% of the scored tweets have the stance “for” and 2" in page
        and "leave out the model" in page
    )
    assert 'id="section-informative"' in page
    other = [t | {"text": t["text"].replace("#covid", "")} for t in tweets]
    assert "nformative" not in report(annotated(other))


def test_it_leads_with_corrected_shares(annotated, month, report, monkeypatch):
    rows = [{"value": v, "share": 0.5, "low": 0.41, "high": 0.59} for v in ("for", "against")]
    monkeypatch.setattr(labels, "corrected", lambda _, name, __: rows if name == "stance" else None)
    page = report(annotated([t | {"stance": "for"} for t in month]))
    header = page.partition("What was found")[2]
    assert re.search("<p>(.*)", header)[1].startswith("Corrected by a coded sample, 50.0% of")
    assert "41.0% to 59.0%" in header and "The model alone gives 100% and 0%" in header


def test_ties_and_rare_terms_are_not_ranked(annotated, report):
    tweets = [f"tea milk jam bread #once{n} w{n}" for n in range(30)]
    header, _, body = report(annotated(tweets)).partition("</header>")
    assert "commonest" not in header and "#once" not in re.sub("<blockquote.*", "", body)
    assert "too little evidence to say which words are commonest" in body


def test_its_size_does_not_grow_with_the_corpus(annotated, month, report):
    def size(times):
        tweets = [
            t | {"text": f"{t['text'].partition(' filler')[0]} new{n}"}
            for n, t in enumerate(month * times)
        ]
        return len(report(annotated(tweets)))

    assert size(16) < 1.2 * size(4)


def test_a_plugins_sections_are_added_and_its_failures_contained(annotated, add_hook, tmp_path):
    def counted(study):
        rows = study.rows("t.lang, count(*) AS tweets", tail="GROUP BY 1")
        return Section("Counted", [Table("By language", rows)], ["It <b>works</b>."])

    def declined(study):
        raise NoData("No symptoms column.")

    add_hook(
        "register_report_sections",
        counted=counted,
        declined=declined,
        broken=lambda study: 1 / 0,
        odd=lambda study: "<hr>",
    )
    problems = write_report(annotated(["hope"]), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert len(problems) == 2 and "'broken' failed: ZeroDivisionError" in problems[0]
    assert "It &lt;b&gt;works&lt;/b&gt;." in page and "No symptoms column." in page
    assert page.index('id="section-counted"') < page.index('id="section-methods"')


def test_it_never_replaces_the_database_or_the_cases(annotated, tmp_path):
    store, cases = annotated(["hope"]), tmp_path / "cases.csv"
    cases.write_text("date,new\n")
    for path in (store.path, f"{store.path}-wal", cases):
        with pytest.raises(InputError, match="not written over"):
            write_report(store, path, StudyOptions(cases=Cases({None: {}}, path=cases)))
    assert cases.read_text() == "date,new\n"


def test_methods_name_files_without_their_folders(make_store):
    with open_store(make_store([]), write=True) as store:
        store.db.table("inputs").insert_all([{"path": "/home/me/a.csv"}, {"path": "C:\\me\\b.csv"}])
        store.set_state(
            "config", '[components.x]\nmodel = "/home/me/m"\nlist = "C:\\\\me\\\\l.txt"'
        )
        assert [row["file"] for row in provenance.inputs(Study(store))] == ["a.csv", "b.csv"]
        assert [r["value"] for r in provenance.pipeline_settings(Study(store))] == [
            '"m"',
            '"l.txt"',
        ]


def test_the_commands(annotated, month, command, tmp_path):
    db = annotated(month).path
    shared = ("--db", db, "--country", "GB", "--region", "Isles=GB+IE")
    found = json.loads(command("stats", *shared, "--json").stdout)
    british = sum(tweet["country"] == "GB" for tweet in month)
    assert found["overview"][0]["tweets"] == found["emotions_by_region"][0]["tweets"] == british
    assert "Emotion words by region" in command("stats", *shared).stdout
    assert json.loads(command("report", *shared, "--json").stdout)["problems"] == []
    assert "Isles" in db.with_suffix(".html").read_text("utf-8")
    assert "North America=US+CA" in command("stats", "--region", "GB", ok=False).stderr
