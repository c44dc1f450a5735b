"""The spaCy component `tweet_normalizer`."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property, partial
from itertools import compress, groupby
from operator import ne
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY
from spacy.language import Language
from spacy.strings import StringStore
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from tweetspacy.components.base import ArrayPipe
from tweetspacy.components.base.batch import Batch
from tweetspacy.components.base.typetable import ByType, by_type, restore
from tweetspacy.components.clusters import read_clusters
from tweetspacy.components.modelfile import ModelFile
from tweetspacy.components.normalizer.base import Form, Normalizer, decode_entities
from tweetspacy.components.normalizer.data import score_norms, without_clitics
from tweetspacy.components.normalizer.dictionaries import fold, read_dictionaries
from tweetspacy.components.normalizer.model import KIND, Model
from tweetspacy.components.normalizer.settings import Settings
from tweetspacy.components.normalizer.text import need_space
from tweetspacy.readers.treebank import Sentence
from tweetspacy.values.contributions import Contribution, Rows
from tweetspacy.values.fields import Field, Role

_LABELLED = 0.01  # Any Doc has norms. Real labels change about 7% of a tweet's words.


def normalized(doc: Doc) -> str:
    """The norms of a Doc as one text."""
    return _join(doc.vocab.strings, Batch([doc]).read(ORTH, NORM, SPACY))


def _is_stop(token: Token) -> bool:
    """Whether each word of the norm is a stop word. spaCy's `is_stop` goes by the text alone."""
    words = token.norm_.split()
    return bool(words) and all(token.vocab[word].is_stop for word in words)


def _join(strings: StringStore, tokens: np.ndarray) -> str:
    orths, norms, gaps = tokens.T.tolist()
    texts: list[Any] = list(map(strings.__getitem__, norms))
    for i in compress(range(len(texts)), map(ne, orths, norms, strict=True)):
        if texts[i] != strings[orths[i]].lower():
            for left in range(max(i - 1, 0), min(i + 1, len(texts) - 1)):
                gaps[left] |= need_space(texts[left], texts[left + 1])
    joined = "".join([text + " " if gap else text for text, gap in zip(texts, gaps, strict=True)])
    # spaCy's own tokenizer cuts an entity into pieces, which no one norm can decode.
    return decode_entities(joined) if ";" in texts else joined


class TweetNormalizer(ArrayPipe):
    """Sets `token.norm_`, from which `doc._.normalized` is read."""

    kind = KIND

    def __init__(self, vocab: Vocab, name: str, settings: Settings) -> None:
        super().__init__(vocab, name)
        self.settings = settings
        self._forget()

    def set_extensions(self) -> None:
        Doc.set_extension("normalized", getter=normalized, force=True)
        Token.set_extension("is_stop", getter=_is_stop, force=True)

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

    def _forget(self) -> None:
        self._types = by_type(self._describe, object, bool, np.uint64, object)

    def _describe(self, orth: int) -> tuple[Form, bool, int, str | None]:
        text = self.vocab.strings[orth]
        form = self.normalizer.form(text)
        norm = form.settled(text)
        return form, form.busy, self.vocab.strings.add(norm), form.norm and norm

    def mark(self, batch: Batch) -> None:
        tokens = batch.read(ORTH, SPACY)
        forms, busy, norms, texts = self._types.lookup(tokens[:, :1].copy())
        restore(self.vocab, texts)
        places, add, changes = busy.nonzero()[0], self.vocab.strings.add, self.normalizer.changes
        if len(places):
            listed, gaps = forms.tolist(), tokens[:, 1].tolist()
            for text, own in groupby(places.tolist(), partial(bisect_right, batch.bounds)):
                start, end = batch.bounds[text - 1], batch.bounds[text]
                found = changes(listed[start:end], gaps[start:end], [i - start for i in own])
                for i, norm in found.items():
                    norms[start + i] = add(norm)
        batch.write([NORM], norms)

    def contribution(self) -> Contribution:
        """The field `normalized`. It is stored only if a word changed in more than letter case."""
        field = Field("normalized", str, Role.TEXT, "The text, if any word was corrected")
        return Contribution(from_batch=_rows, fields=[field], unstored=_every_text)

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
        scores = score_norms(tweets, predictions)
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
        self._forget()

    def __getstate__(self) -> dict[str, Any]:
        # An Enchant dictionary cannot be pickled, and the method is quick to build again.
        return {name: value for name, value in vars(self).items() if name != "normalizer"}


def _is_respelt(text: str, form: str) -> tuple[bool]:
    """A decoded entity or a straightened apostrophe gives no new word to search for."""
    return (form != text.lower() and form != fold(text) and form.islower(),)


_respelt = ByType(_is_respelt, bool, attrs=(ORTH, NORM))


def _rows(batch: Batch) -> Rows:
    tokens = batch.read(ORTH, NORM, SPACY)
    changed = (tokens[:, 0] != tokens[:, 1]).nonzero()[0]
    changed = changed[_respelt(batch, changed)[0]]
    texts: list[str | None] = [None] * len(batch)
    for text in set(batch.owners(changed).tolist()):
        own = tokens[batch.bounds[text] : batch.bounds[text + 1]]
        texts[text] = _join(batch.vocab.strings, own)
    return Rows({"normalized": texts})


def _every_text(batch: Batch) -> dict[str, list[str]]:
    tokens: Any = batch.read(ORTH, NORM, SPACY)
    join: Any = partial(_join, batch.vocab.strings)
    return {"normalized": list(map(join, batch.split(tokens)))}


def _labelled(doc: Doc, norms: Sequence[str | None] | None = None) -> Sentence:
    words, spaces = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    given = list(norms or (token.norm_ for token in doc))
    return without_clitics(Sentence(words=words, spaces=spaces, norms=given))
