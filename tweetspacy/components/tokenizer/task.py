"""Score a tokenizer against a treebank. It is rules, so there is nothing to train."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import Scores, Task
from tweetspacy.readers.treebank import Sentence, read_treebank

if TYPE_CHECKING:
    from spacy.language import Language


def score(sentences: Sequence[Sentence], nlp: "Language") -> Scores:
    """Score a config's tokenizer on CoNLL-U or .spacy files."""
    return score_splitter(lambda text: [token.text for token in nlp.make_doc(text)], sentences)


def score_splitter(split: Callable[[str], Iterable[str]], sentences: Sequence[Sentence]) -> Scores:
    """Token precision, recall and F1 in percent, and F1 when boundaries between emoji count too."""
    from tweetspacy.learning.metrics import Overlap

    pairs = []
    for sentence in sentences:
        gold = _solid(sentence.words)
        if "".join(gold) != "".join(sentence.text.split()):
            raise InputError(f"{sentence.origin}: the words do not spell the `# text` line.")
        pairs.append((gold, _solid(split(sentence.text))))
    lenient = Overlap.of_cuts((_join_emoji(gold), _join_emoji(found)) for gold, found in pairs)
    strict = Overlap.of_cuts(pairs)
    return {"texts": len(pairs), **lenient.scores(100), "strict_f1": 100 * strict.f1}


def _solid(tokens: Iterable[str]) -> list[str]:
    return [solid for token in tokens if (solid := "".join(token.split()))]


def _join_emoji(tokens: Iterable[str]) -> list[str]:
    from tweetspacy.components.tokenizer import kind_of, tokenize

    joined: list[str] = []
    after_emoji = False
    for token in tokens:
        is_emoji = all(kind_of(part) == "emoji" for part in tokenize(token))
        joined.append(joined.pop() + token if is_emoji and after_emoji else token)
        after_emoji = is_emoji
    return joined


TASKS = {"tokenizer": Task(read_treebank, score=score)}
