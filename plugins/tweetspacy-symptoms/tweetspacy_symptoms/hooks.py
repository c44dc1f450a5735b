"""The plugin's view in the database, and its section of the report."""

from typing import Any

from tweetspacy import hookimpl
from tweetspacy.study import Chart, NoData, Section, Study, Table


@hookimpl
def register_report_sections() -> dict[str, Any]:
    return {"symptoms": section}


@hookimpl
def register_migrations() -> dict[str, Any]:
    from sqlite_utils import Migrations

    migrations = Migrations("tweetspacy-symptoms")

    @migrations()
    def create_view(db: Any) -> None:
        # It reads the baskets because the column is there only under a config with the component.
        db.create_view(
            "symptom_mentions",
            """SELECT t.id AS tweet_id, substr(j.value, 9) AS symptom
               FROM baskets b JOIN tweets t ON t.n = b.tweet, json_each(b.items) j
               WHERE j.value LIKE 'symptom:%'""",
        )

    return {migrations.name: migrations}


def section(study: Study) -> Section:
    if not study.has_column("symptoms"):
        raise NoData("The pipeline has no tweet_symptoms component.")
    rows = study.rows(
        "j.value AS symptom, count(*) AS tweets",
        join=", json_each(a.symptoms) j",
        tail="GROUP BY 1 ORDER BY 2 DESC, 1",
    )
    if not rows:
        raise NoData("No tweet names a symptom.")
    finding = f"The symptom named most is {rows[0]['symptom']}, in {rows[0]['tweets']:,} tweets."
    chart = Chart("Tweets that name each symptom", rows, x="symptom", y="tweets", width="half")
    return Section("Symptoms", [chart, Table("Symptoms", rows, width="half")], [finding])
