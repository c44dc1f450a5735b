"""Register the built-in export formats."""

from typing import TYPE_CHECKING

from tweetspacy.hookspecs import hookimpl

if TYPE_CHECKING:
    from tweetspacy.export import Exporter


@hookimpl
def register_exporters() -> dict[str, "Exporter"]:
    from tweetspacy.export import Exporter, conllu, docbin, tables

    return {
        "csv": Exporter(tables.write_csv),
        "jsonl": Exporter(tables.write_jsonl),
        "parquet": Exporter(tables.write_parquet, binary=True),
        "xlsx": Exporter(tables.write_xlsx, binary=True),
        "conllu": Exporter(conllu.write_conllu, tokens=True),
        "spacy": Exporter(docbin.write_docbin, tokens=True, binary=True),
    }
