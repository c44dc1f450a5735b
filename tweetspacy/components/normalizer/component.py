"""The spaCy component `tweet_normalizer`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.attrs import LOWER, NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import BatchPipe
from tweetspacy.components.batch import Batch
from tweetspacy.components.caches import Memo
from tweetspacy.components.clusters import read_clusters
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.normalizer import metrics
from tweetspacy.components.normalizer.base import Form, Normalizer, decode_entities
from tweetspacy.components.normalizer.data import Labelled, without_clitics
from tweetspacy.components.normalizer.dictionaries import fold, read_dictionaries
from tweetspacy.components.normalizer.model import KIND, Model
from tweetspacy.components.normalizer.settings import Settings
from tweetspacy.contributions import Contribution, Rows

_LABELLED = 0.01  # Any Doc has norms. Real labels change about 7% of a tweet's words.


def normalized(doc: Doc) -> str:
    """The norms of a Doc as one text."""
    orths, norms, lowers, spaces = doc.to_array([ORTH, NORM, LOWER, SPACY]).reshape(-1, 4).T
    texts: list[Any] = list(map(doc.vocab.strings.__getitem__, norms.tolist()))
    gaps = spaces.tolist()
    for i in ((norms != lowers) & (norms != orths)).nonzero()[0].tolist():
        # The halves of `don't` have no space between them, and `do not` needs one.
        for left in range(max(i - 1, 0), min(i + 1, len(texts) - 1)):
            gaps[left] |= texts[left][-1].isalpha() and texts[left + 1][0].isalpha()
    joined = "".join([text + " " if gap else text for text, gap in zip(texts, gaps, strict=True)])
    # spaCy's own tokenizer cuts an entity into pieces, which no one norm can decode.
    return decode_entities(joined) if ";" in texts else joined


class TweetNormalizer(BatchPipe):
    """Sets `token.norm_`, from which `doc._.normalized` is read."""

    kind = KIND

    def __init__(self, vocab: Vocab, name: str, settings: Settings) -> None:
        super().__init__(vocab, name)
        self.settings = settings
        self._forms = Memo(self._form)

    def set_extensions(self) -> None:
        Doc.set_extension("normalized", getter=normalized, force=True)

    @cached_property
    def learned(self) -> Model:
        """The model. spaCy takes an attribute named `model` for a Thinc network."""
        return Model.load(self.settings.model)

    @cached_property
    def _files(self) -> dict[str, Any]:
        """What the user's files hold."""
        path = self.settings.clusters
        clusters = {word: c.path for word, c in read_clusters(path).items()} if path else None
        return {"own": read_dictionaries(self.settings.dictionaries), "clusters": clusters}

    @cached_property
    def normalizer(self) -> Normalizer:
        return self.settings.build(self.learned, **self._files)

    def _form(self, orth: int) -> Form:
        return self.normalizer.form(self.vocab.strings[orth])

    def annotate(self, docs: Sequence[Doc]) -> None:
        batch = Batch(docs, [ORTH, NORM, LOWER, SPACY])
        orths, norms, lowers, spaces = batch.columns
        # spaCy has norms of its own, such as `$` for `£`.
        for owner, i in _places(batch, norms != lowers):
            token = docs[owner][i]
            token.norm_ = token.lower_
        forms = list(map(self._forms.__getitem__, orths.tolist()))
        changes, gaps = self.normalizer.changes, spaces.astype(np.uint8).tobytes()
        for doc, (start, end) in zip(docs, pairwise(batch.offsets.tolist()), strict=True):
            for i, norm in changes(forms[start:end], gaps[start:end]).items():
                doc[i].norm_ = norm

    def contribution(self) -> Contribution:
        """The column `normalized`: null unless a word changed in more than letter case."""
        return Contribution(_collect, columns={"normalized": str})

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Train onwards on the examples' norms. Examples without such labels change nothing."""
        from tweetspacy.components.normalizer.training import adapt, count_labels

        tweets = [_labelled(example.reference) for example in get_examples()]
        counts = count_labels(tweets)
        total = sum(norms.total() for norms in counts.values())
        if total - sum(norms[word] for word, norms in counts.items()) > _LABELLED * total:
            self._use(adapt(self.learned, tweets))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
        tweets, predictions = [], []
        for example in examples:
            aligned = example.get_aligned("NORM", as_string=True)
            tweets.append(_labelled(example.predicted, aligned))
            predictions.append([token.norm_ for token in example.predicted])
        scores = metrics.score(tweets, predictions)
        return {f"norm_{name}": scores[name] for name in ("err", "f1", "accuracy")}

    def get_state(self) -> ModelFile:
        state = self.learned.to_file()
        state.data |= {"settings": asdict(self.settings), "files": self._files}
        return state

    def set_state(self, state: ModelFile) -> None:
        # The config decides: what was read from files is reused only if it names the same ones.
        saved, now = state.data.get("settings", {}), self.settings
        if (saved.get("dictionaries"), saved.get("clusters")) == (now.dictionaries, now.clusters):
            self._files = state.data["files"]
        self._use(Model.from_file(state))

    def _use(self, model: Model) -> None:
        self.learned = model
        vars(self).pop("normalizer", None)
        self._forms.clear()

    def __getstate__(self) -> dict[str, Any]:
        # An Enchant dictionary cannot be pickled, and the method is quick to build again.
        return {name: value for name, value in vars(self).items() if name != "normalizer"}


def _places(batch: Batch, mask: np.ndarray) -> Iterable[tuple[int, int]]:
    """The Doc and the position in it of each token in the mask."""
    tokens = mask.nonzero()[0]
    if not len(tokens):
        return ()
    owners = np.searchsorted(batch.offsets, tokens, side="right") - 1
    return zip(owners.tolist(), (tokens - batch.offsets[owners]).tolist(), strict=True)


def _collect(docs: Sequence[Doc]) -> Rows:
    batch = Batch(docs, [ORTH, NORM, LOWER])
    orths, norms, lowers = batch.columns
    texts: list[str | None] = [None] * len(docs)
    for owner, i in _places(batch, (norms != lowers) & (norms != orths)):
        token = docs[owner][i]
        # A decoded entity or a straightened apostrophe gives no new word to search for.
        if not texts[owner] and token.norm_ != fold(token.text) and token.norm_.islower():
            texts[owner] = normalized(docs[owner])
    return Rows({"normalized": texts})


def _labelled(doc: Doc, norms: Sequence[str | None] | None = None) -> Labelled:
    words, spaces = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    return without_clitics(Labelled(words, list(norms or (token.norm_ for token in doc)), spaces))
