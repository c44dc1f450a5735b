"""`tweetspacy run`."""

from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.bundled import SAMPLE
from tweetspacy.cli import annotate, headline, ingest, mine, topics
from tweetspacy.cli.options import DEFAULT_DB, Json, Scheduler, Workers, overrides
from tweetspacy.cli.output import note, print_json, progress, say
from tweetspacy.cli.report import with_study_options
from tweetspacy.configuration import config_path
from tweetspacy.errors import InputError
from tweetspacy.readers import ReadOptions
from tweetspacy.study import StudyOptions

_TOPICS_SHOWN = 10
_CHARACTERS = "SELECT total(length(text)) FROM (SELECT text FROM tweets LIMIT ?)"


@with_study_options
@mine.with_mining_options
@ingest.with_read_options
def run(
    context: typer.Context,
    options: ReadOptions,
    settings: dict[str, Any],
    study_options: StudyOptions,
    inputs: ingest.Inputs = None,
    db: Annotated[
        Path | None, typer.Option(help="The SQLite file. Default: the first input's name, as .db.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(help="The report. Default: the database's name, as .html.")
    ] = None,
    config: annotate.StoreConfig = None,
    sample: Annotated[bool, typer.Option("--sample", help="Read the synthetic sample.")] = False,
    newer_wins: ingest.NewerWins = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Ingest, annotate, find topics, mine and report. Takes overrides: --section.key VALUE."""
    from tweetspacy.compiled import SMALL_CORPUS, interpret
    from tweetspacy.corpus.annotate import annotate as annotate_store
    from tweetspacy.corpus.annotate import default_workers, most_workers, read_ahead
    from tweetspacy.corpus.executors import open_executor
    from tweetspacy.corpus.ingest import IngestSummary, Policy, ingest_steps
    from tweetspacy.corpus.report import (
        check_report_path,
        default_report_path,
        write_report,
    )
    from tweetspacy.readers.sources import check_inputs
    from tweetspacy.report.parts import build_ahead
    from tweetspacy.store import open_store
    from tweetspacy.store.completeness import require_whole
    from tweetspacy.store.indexing import indexing
    from tweetspacy.store.outputs import check_store_output, protect
    from tweetspacy.study import Study
    from tweetspacy.study.emotions import overall_emotions
    from tweetspacy.study.labels import headline as label_shares

    inputs = [*(inputs or ()), *([SAMPLE] if sample else ())]
    if not inputs:
        raise InputError("Name the files or folders to read, or try `tweetspacy run --sample`.")
    policy = Policy(newer_wins, mix=db is not None)
    db = db or _named_after(inputs[0])
    report = report or default_report_path(db)
    changes = overrides(context)
    check_report_path(report, db, study_options, inputs)
    also_read = [config_path(config or "default"), *_case_files(study_options)]
    check_inputs(inputs)
    read = IngestSummary()
    with (
        open_store(db, create=True) as store,
        closing(ingest_steps(store, inputs, options, read, policy)) as steps,
    ):
        for path in also_read:
            protect(store, path)
        check_store_output(store, report)
        with progress("Reading") as moved:
            rest = read_ahead(store, steps, moved)
            if not rest:
                moved(read.read, read.read)
                require_whole(store)
        interpret(store.value(_CHARACTERS, [SMALL_CORPUS + 1]))
        # These define compiled loops, and so come after that.
        from tweetspacy.corpus.mine import mine_store
        from tweetspacy.corpus.topics import TopicSearch

        workers = workers or (most_workers() if rest else default_workers(store, config, changes))
        with open_executor(workers, scheduler) as executor, progress("Annotating") as moved:
            annotated = annotate_store(store, config, changes, executor, moved, rest)
        require_whole(store)
        conflicts = ingest.some_conflicts(store, read)
        study = Study(store, options=study_options)
        shared = None if study.is_part else study
        whole = shared or Study(store, options=replace(study_options, count_once=False))
        with (
            open_executor(1 if scheduler else workers) as pool,
            open_executor(1, scheduler) as executor,
            progress("Finding topics and patterns") as moved,
        ):
            with indexing(store):
                search = TopicSearch(whole, executor=pool)
            moved(1, 4)
            mined = mine_store(store, settings, executor=executor, study=shared)
            moved(2, 4)
            build_ahead(study)
            moved(3, 4)
            search.finish_or_explain()
            moved(4, 4)
        found = topics.summarize(Study(store))
        with progress("Reporting") as moved:
            problems = write_report(store, report, study=study)
            moved(1, 1)
        for problem in problems:
            note(problem)
        stated = headline.summarize(study)
        if as_json:
            stated |= {"labels": label_shares(study), "emotions": overall_emotions(study)}
        if (others := store.db.table("tweets").count - read.read) > 0:
            note(f"Note: the results also cover {others:,} or more tweets already in {db}.")
    if as_json:
        ingest.print_notes(read)
        parts = {"ingest": asdict(read), "annotate": asdict(annotated), "mine": mined}
        print_json(parts | stated | {"topics": found, "db": db, "report": report})
        return
    ingest.print_summary(read, conflicts)
    annotate.print_summary(annotated)
    headline.print_summary(stated)
    topics.print_summary(found, _TOPICS_SHOWN)
    say(f"Database: {db}")
    say(f"Report:   {report}")


def _case_files(options: StudyOptions) -> list[Path]:
    return [options.cases.path] if options.cases and options.cases.path else []


def _named_after(first: Path) -> Path:
    """The database's name, so that the corpora of one folder each get their own."""
    name = first.resolve().name.removesuffix(".gz")
    return Path(f"{Path(name).stem}.db") if name not in ("", "-") else DEFAULT_DB
