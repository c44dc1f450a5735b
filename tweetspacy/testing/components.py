"""What spaCy users and the corpus run expect of any component."""

import multiprocessing
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import isclose
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, Token
from spacy.tokens.underscore import Underscore

from tweetspacy.api.rows import to_rows
from tweetspacy.corpus.annotator import Annotator

TEXTS = (
    "sooo scared of the flooding tmrw 😱 #StaySafe @fernvolt_x9 https://example.org/Aa1",
    "",
    "I don't have a fever or a dry cough &amp; 14 new cases were confirmed in Leeds today",
    " \n",
    "شو هالحكي يا زلمة، بدي روح عالبيت هلق",
    "lovely day!!! u r gonna love the new digital camera :)",
)
_TOKENIZER = "tweetspacy.Tokenizer.v1"
_TOLERANCE = 1e-5  # Float sums may round differently in batches of different sizes.


def check_component(
    factory: str,
    config: Mapping[str, Any] | None = None,
    *,
    other_config: Mapping[str, Any] | None = None,
    before: Sequence[str] = (),
    lang: str = "en",
    texts: Sequence[str] = TEXTS,
    spawn: bool = True,
) -> None:
    """Raise AssertionError, naming the broken promise, unless the component keeps them all.

    `before` names the factories that it needs ahead of it. `other_config` is a second setting of
    it, which must not disturb the first. `spawn=False` leaves out the slow multiprocess check.
    """

    def build(settings: Mapping[str, Any] | None) -> Language:
        nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": _TOKENIZER}}})
        for name in before:
            nlp.add_pipe(name)
        nlp.add_pipe(factory, config=dict(settings or {}))
        return nlp

    nlp = build(config)
    if not nlp.get_pipe_meta(factory).assigns:
        raise AssertionError(f"{factory} does not declare what it assigns")
    docs = [nlp(text) for text in texts]
    expected = _snapshots(docs)

    def same(promise: str, found: Iterable[Doc]) -> None:
        for text, want, got in zip(texts, expected, _snapshots(found), strict=True):
            for key in want:
                if not _close(want[key], got[key]):
                    raise AssertionError(
                        f"{factory} differs {promise}: {key} of {text!r} "
                        f"was {want[key]!r} and is {got[key]!r}"
                    )

    same("in a batch", nlp.pipe(texts))
    rebuilt = spacy.util.load_model_from_config(
        spacy.util.load_config_from_str(nlp.config.to_str())
    )
    same("when built from its config", rebuilt.pipe(texts))
    same("after to_bytes and from_bytes", rebuilt.from_bytes(nlp.to_bytes()).pipe(texts))
    with TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        same("after to_disk and load", spacy.load(folder).pipe(texts))
    same("after pickling", pickle.loads(pickle.dumps(nlp)).pipe(texts))
    packed = DocBin(docs=docs, store_user_data=True).to_bytes()
    same("after a DocBin round trip", DocBin().from_bytes(packed).get_docs(nlp.vocab))
    zoned = build(config)
    for _ in range(2):
        with zoned.memory_zone():
            same("inside a memory zone", zoned.pipe(texts))
    same("after a memory zone", zoned.pipe(texts))
    list(build(other_config or config).pipe(texts))
    same("once a second pipeline has run", docs)
    same("beside a second pipeline", nlp.pipe(texts))
    if spawn:
        with spawning():
            same("with n_process=2", list(nlp.pipe(texts, n_process=2, batch_size=2)))
    _check_contribution(factory, nlp, texts)


def _check_contribution(factory: str, nlp: Language, texts: Sequence[str]) -> None:
    results = Annotator(nlp).annotate([(n, text, None) for n, text in enumerate(texts)])
    for n, _, error in results.failures:
        raise AssertionError(f"{factory} cannot store {texts[n]!r}: {error}")
    rows = zip(texts, to_rows(texts, nlp), to_rows(nlp.pipe(texts), nlp), strict=True)
    for text, without, with_docs in rows:
        for key in without:
            if not _close(_plain(without[key]), _plain(with_docs.get(key))):
                raise AssertionError(f"{factory} differs without Docs: {key} of {text!r}")


def _snapshots(docs: Iterable[Doc]) -> list[dict[str, Any]]:
    return [
        {
            "tokens": [(t.text_with_ws, t.norm_, t.lemma_, t.pos_, t.tag_, t.dep_) for t in doc],
            "cats": dict(doc.cats),
            "ents": _plain(doc.ents),
            "spans": {key: _plain(list(group)) for key, group in doc.spans.items()},
            **{f"doc._.{name}": _plain(doc._.get(name)) for name in Underscore.doc_extensions},
            **{
                f"token._.{name}": [_plain(token._.get(name)) for token in doc]
                for name in Underscore.token_extensions
            },
        }
        for doc in docs
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, Span):
        return [value.start, value.end, value.label_]
    if isinstance(value, Token):
        return value.i
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, Mapping):
        return {key: _plain(part) for key, part in value.items()}
    return value


def _close(want: Any, got: Any) -> bool:
    if isinstance(want, float) and isinstance(got, float):
        return isclose(want, got, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    if isinstance(want, dict) and isinstance(got, dict):
        return want.keys() == got.keys() and all(_close(want[key], got[key]) for key in want)
    if isinstance(want, list) and isinstance(got, list):
        return len(want) == len(got) and all(map(_close, want, got, strict=True))
    return bool(want == got)


@contextmanager
def spawning() -> Iterator[None]:
    """Start processes as macOS and Windows do."""
    method = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    try:
        yield
    finally:
        multiprocessing.set_start_method(method, force=True)
