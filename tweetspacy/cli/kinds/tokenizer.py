"""`evaluate tokenizer`. The tokenizer is rules, so there is nothing to train."""

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import print_scores


def evaluate(
    context: typer.Context,
    data: options.Data,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Score a config's tokenizer on CoNLL-U or .spacy files."""
    from tweetspacy import load
    from tweetspacy.components.tokenizer.scoring import score
    from tweetspacy.readers.treebank import read_treebank

    sentences = read_treebank(data)
    nlp = load(config, options.overrides(context))
    scores = score(lambda text: [token.text for token in nlp.make_doc(text)], sentences)
    print_scores("Tokens", scores, as_json)
