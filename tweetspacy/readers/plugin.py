"""The built-in readers, registered as any plugin's are."""

from tweetspacy.hookspecs import hookimpl
from tweetspacy.readers.base import Reader


@hookimpl
def register_readers() -> dict[str, Reader]:
    from tweetspacy.readers import (
        json_tweets,
        jsonstream,
        parquet,
        sheets,
        table_tweets,
        text_tweets,
    )

    return {
        "parquet": Reader(parquet.is_parquet, table_tweets.read_parquet_tweets, priority=-1),
        "workbook": Reader(sheets.is_workbook, table_tweets.read_workbook, priority=-2),
        "json": Reader(jsonstream.is_json, json_tweets.read_json_tweets, priority=-3),
        "csv": Reader(table_tweets.is_csv, table_tweets.read_csv, priority=-4),
        "text": Reader(text_tweets.is_text, text_tweets.read_text, priority=-5),
    }
