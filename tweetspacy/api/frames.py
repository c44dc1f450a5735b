"""A column of texts as a pandas DataFrame of annotations."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from tweetspacy import pipeline
from tweetspacy.api.rows import chosen_pipeline, column_of, text_of, to_rows
from tweetspacy.values.fields import Role

if TYPE_CHECKING:
    from pandas import DataFrame


def to_frame(
    texts: Iterable[Any], nlp: Language | None = None, *, lang: str | None = None
) -> "DataFrame":
    """A row for each text or Doc, with the columns of `to_rows`. A missing text has a blank row.

    A Series keeps its index, and its texts are not repeated, so the result joins to its table.
    """
    import pandas as pd

    nlp, cells = chosen_pipeline(nlp, lang), list(map(text_of, column_of(texts)))
    present = {at: cell for at, cell in enumerate(cells) if cell is not None}
    # With no text at all, an empty one stands in to name the columns.
    frame = pd.DataFrame(to_rows(present.values() or "", nlp), list(present) or [-1])
    frame = frame.reindex(range(len(cells)))
    for contribution in pipeline.contributions(nlp).values():
        for field in contribution.declared():
            if field.role is Role.CATEGORY and field.values and field.name in frame:
                frame[field.name] = frame[field.name].astype(pd.CategoricalDtype(field.values))
    if isinstance(texts, pd.Series):
        return frame.drop(columns="text").set_axis(texts.index)
    return frame
