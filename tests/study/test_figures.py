from xml.etree import ElementTree

import pytest

from tweetspacy.corpus.report import list_charts, write_chart
from tweetspacy.errors import InputError
from tweetspacy.report.figures import as_pdf, as_svg
from tweetspacy.store import Filter
from tweetspacy.study import Cases, Chart, Node, Study, StudyOptions
from tweetspacy.study.blocks import CHART_KINDS


def texts(svg):
    return [text for text in ElementTree.fromstring(svg).itertext() if text.strip()]


@pytest.fixture(scope="module")
def study(annotated, month):
    cases = Cases({None: {f"2020-03-{day:02}": day**2 for day in range(1, 32)}})
    return Study(annotated(month), options=StudyOptions(cases=cases))


@pytest.mark.parametrize("kind", CHART_KINDS)
def test_every_kind_is_drawn_with_its_title_and_note(study, kind):
    chart = next(chart for chart in list_charts(study).values() if chart.kind == kind)
    svg = as_svg(chart)
    assert "NaN" not in svg and svg.count("<path") >= 3
    assert chart.title in texts(svg)[0] and " ".join(texts(svg)).endswith(chart.note)


def test_a_line_breaks_at_a_gap_and_a_thin_point_sets_no_scale():
    shares = {"2019-01": 0.1, "2019-02": 0.2, "2019-09": 0.2, "2019-10": 0.1, "2019-11": 1}
    rows = [{"month": month, "share": n, "thin": n == 1} for month, n in shares.items()]
    svg = as_svg(Chart("T", rows, "month", "share", kind="line", faint="thin", percent=["share"]))
    lines = [p.get("d") for p in ElementTree.fromstring(svg).iter() if p.get("stroke-width") == "2"]
    assert [line.count("L") for line in lines] == [1, 1]
    assert {"20%", "share", "month (UTC), 2019", "Jul 2019"} <= set(texts(svg))
    assert "100%" not in texts(svg)


def test_text_stays_text_and_a_network_keeps_its_key():
    odd = "</text><b>&"
    nodes = [Node(odd, 0, 0, 5, "first"), Node("b", 1, 2, 1, "second")]
    chart = Chart(odd, [{"from": odd, "to": "b"}], "from", "to", kind="network", nodes=nodes)
    found = texts(as_svg(chart))
    assert found.count(odd) == 2 and {"first", "second"} <= set(found)


def test_an_arabic_label_is_whole():
    svg = as_svg(Chart("T", [{"word": "الكورونا", "texts": 5}], "word", "texts"))
    assert "\u2068الكورونا\u2069" in texts(svg)


def test_a_chart_is_found_by_name_and_says_its_slice(study, tmp_path):
    sliced = Study(study.store, Filter(since="2020-03-05"))
    path = write_chart(sliced, "World map", tmp_path / "m.svg", ["informative"])
    found = texts(path.read_text("utf-8"))
    assert found[0] == "World map: informative" and "since 2020-03-05" in " ".join(found)
    for name, file, picks, message in [
        ("maps", "m.svg", (), "world-map"),
        ("world-map", "m.png", (), ".svg or .pdf"),
        ("world-map", "m.svg", ["weather"], "informative"),
    ]:
        with pytest.raises(InputError, match=message):
            write_chart(study, name, tmp_path / file, picks)


def test_a_pdf_holds_its_font():
    pytest.importorskip("svg2pdf_py")
    try:
        pdf = as_pdf(as_svg(Chart("T", [{"a": "x", "b": 1}], "a", "b")))
    except InputError as error:
        pytest.skip(str(error))
    assert pdf.startswith(b"%PDF") and b"/FontFile" in pdf
