"""Where a study's tweets and results came from. Files are named without their folders."""

import re
from pathlib import PureWindowsPath
from typing import Any

import orjson

from tweetspacy.study.describe import overview
from tweetspacy.study.labels import scored
from tweetspacy.study.study import Row, Study

MAX_INPUTS = 50
_COUNTS = ("read", "added", "merged", "conflicts", "rejected", "skipped")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_FOLDERS = re.compile(r'(?<=")(?:[A-Za-z]:|~|\.\.?)?[/\\].*[/\\](?=[^/\\"])')


def file_name(path: str) -> str:
    """The last part of a path from any system."""
    return PureWindowsPath(path).name or path


def inputs(study: Study) -> list[Row]:
    """What was read from each file. Past `MAX_INPUTS`, the other files share a row."""
    found = study.store.rows(f"SELECT path, format, {', '.join(_COUNTS)} FROM inputs ORDER BY id")
    rows = [{"file": file_name(row.pop("path")), **row} for row in found]
    if study.options.pseudonyms:  # An archive or a timeline is often named after its account.
        rows = [row | {"file": f"file {number}"} for number, row in enumerate(rows, 1)]
    if len(rest := rows[MAX_INPUTS:]) > 1:
        totals = {key: sum(row[key] for row in rest) for key in _COUNTS}
        rows[MAX_INPUTS:] = [{"file": f"{len(rest):,} more files", "format": None, **totals}]
    return rows


def cut_short(study: Study) -> int:
    """How many files were accepted as only partly read."""
    sql = "SELECT count(*) FROM inputs WHERE instr(notes, 'only partly read') AND id IN "
    return study.store.value(f"{sql} (SELECT max(id) FROM inputs GROUP BY path)")


def filter_settings(study: Study) -> dict[str, Any]:
    """The filters that are set. Beside pseudonyms, those that could name someone have no value."""
    hidden = ("where", "search") if study.options.pseudonyms else ()
    settings = study.filters.settings().items()
    return {name: "not shown" if name in hidden else value for name, value in settings}


def failures(study: Study) -> int:
    """How many of the tweets a component failed on."""
    return study.select("count(*)", where="t.n IN (SELECT tweet FROM failures)").fetchone()[0]


def left_out(study: Study) -> list[Row]:
    """How many records each part of the study could not use, and why."""
    store, (totals,) = study.store, overview(study)
    read = store.rows("SELECT total(merged) AS merged, total(skipped) AS skipped FROM inputs")[0]
    failed = failures(study)
    foreign = 0 if totals["not_annotated"] else int((~scored(study)).sum()) - failed
    outside = store.value("SELECT count(*) FROM tweets") - totals["tweets"]
    counts = [
        ("Duplicates, merged into one tweet", read["merged"], "Everything"),
        ("Records that are not tweets", read["skipped"], "Everything"),
        (
            "Records that could not be read",
            store.value("SELECT count(*) FROM rejects"),
            "Everything",
        ),
        (
            "Outside the filters" + ", or later copies" * study.options.count_once,
            outside,
            "Everything",
        ),
        ("Not annotated yet", totals["not_annotated"], "Terms, labels, scores and patterns"),
        ("A component failed on them", failed, "Terms, labels, scores and patterns"),
        ("In a language that the pipeline does not score", foreign, "Labels and scores"),
        ("Without a date", totals["without_date"], "Results over time"),
        ("Without a country", totals["without_country"], "Results by place"),
    ]
    return [{"records": why, "count": int(n), "left_out_of": of} for why, n, of in counts if n]


def pipeline_settings(study: Study) -> list[Row]:
    """The settings of the tokenizer and the components that annotated the store."""
    rows, section = [], ""
    for line in (study.store.get_state("config") or "").splitlines():
        name, equals, value = line.partition(" = ")
        if line.startswith("["):
            section = line.strip("[]")
        elif equals and value != "null" and _decides_results(section, name):
            value = _QUOTED.sub(lambda text: _FOLDERS.sub("", text[0]), value)
            rows.append({"setting": f"{section}.{name}", "value": value})
    return rows


def _decides_results(section: str, name: str) -> bool:
    if section == "nlp":
        return name in ("lang", "pipeline")
    return name != "scorer" and section.startswith(("components.", "nlp.tokenizer", "tweetspacy"))


def versions(study: Study) -> list[Row]:
    """The package versions of the latest run of each command that wrote to the store."""
    found: dict[str, dict[Any, None]] = {}
    latest = "SELECT versions FROM runs WHERE id IN (SELECT max(id) FROM runs GROUP BY command)"
    for row in study.store.rows(latest):
        for package, version in orjson.loads(row["versions"]).items():
            found.setdefault(package, {})[version] = None
    return [{"package": package, "version": ", ".join(used)} for package, used in found.items()]
