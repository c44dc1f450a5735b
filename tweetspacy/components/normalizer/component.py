"""The spaCy component `tweet_normalizer`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from spacy.attrs import LOWER, NORM, ORTH, SPACY
from spacy.tokens import Doc
from spacy.vocab import Vocab

from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo
from tweetspacy.components.normalizer.base import Form, Normalizer
from tweetspacy.components.normalizer.dictionaries import bundled
from tweetspacy.contributions import Contribution, Rows


class Listed(Normalizer):
    def propose(self, form: Form) -> None:
        word = form.word
        form.choices = bundled("slang").get(word) or bundled("contractions").get(word)

    def choose(self, forms: Sequence[Form], i: int) -> str | None:
        return forms[i].choices[0]


def normalized(doc: Doc) -> str:
    """The norms of a Doc as one text."""
    orths, norms, lowers, spaces = doc.to_array([ORTH, NORM, LOWER, SPACY]).reshape(-1, 4).T
    texts = list(map(doc.vocab.strings.__getitem__, norms.tolist()))
    gaps = spaces.tolist()
    for i in ((norms != lowers) & (norms != orths)).nonzero()[0].tolist():
        # The halves of `don't` have no space between them, and `do not` needs one.
        for left in range(max(i - 1, 0), min(i + 1, len(texts) - 1)):
            gaps[left] |= texts[left][-1].isalpha() and texts[left + 1][0].isalpha()
    return "".join([text + " " if gap else text for text, gap in zip(texts, gaps, strict=True)])


class TweetNormalizer(BatchPipe):
    """Sets `token.norm_`, from which `doc._.normalized` is read."""

    kind = "normalizer"

    def __init__(self, vocab: Vocab, name: str) -> None:
        super().__init__(vocab, name)
        self.normalizer = Listed()
        self._forms = Memo(self._form)

    def _form(self, orth: int) -> Form:
        return self.normalizer.form(self.vocab.strings[orth])

    def set_extensions(self) -> None:
        Doc.set_extension("normalized", getter=normalized, force=True)

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs, [ORTH, NORM, LOWER, SPACY])
        orths, norms, lowers, spaces = batch.columns
        # spaCy has norms of its own, such as `$` for `£`.
        stale = (norms != lowers).nonzero()[0]
        if len(stale):
            owners = np.searchsorted(batch.offsets, stale, side="right") - 1
            places = stale - batch.offsets[owners]
            for owner, i in zip(owners.tolist(), places.tolist(), strict=True):
                token = docs[owner][i]
                token.norm_ = token.lower_
        forms = list(map(self._forms.__getitem__, orths.tolist()))
        changes, gaps = self.normalizer.changes, spaces.tolist()
        for doc, (start, end) in zip(docs, pairwise(batch.offsets.tolist()), strict=True):
            for i, norm in changes(forms[start:end], gaps[start:end]).items():
                doc[i].norm_ = norm

    def contribution(self) -> Contribution:
        """The column `normalized`: null unless a word changed in more than letter case."""
        return Contribution(self._collect, columns={"normalized": str})

    def _collect(self, docs: Sequence[Doc]) -> Rows:
        batch = Batch(docs, [ORTH, NORM, LOWER])
        orths, norms, lowers = batch.columns
        changed = ((norms != lowers) & (norms != orths)).nonzero()[0]
        strings = self.vocab.strings
        # A decoded entity or a straightened `’s` is no new word to search for.
        words = [
            strings[norm].lstrip("'") not in ("s", "d") and any(map(str.isalpha, strings[norm]))
            for norm in norms[changed].tolist()
        ]
        owners = set((np.searchsorted(batch.offsets, changed[words], side="right") - 1).tolist())
        texts = [normalized(doc) if i in owners else None for i, doc in enumerate(docs)]
        return Rows({"normalized": texts})
