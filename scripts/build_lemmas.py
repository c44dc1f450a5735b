"""Build the languages' lemma tables: `python scripts/build_lemmas.py [CODE...]`.

It needs the simplemma and wordfreq packages, which are too large to depend on. A table is used
without tags, and its lemmas are read in reports. So where a form is in doubt it is left alone.
"""

import gzip
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

import simplemma
import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from tweetspacy.lang import FOLDERS
from tweetspacy.lang.folder import Folder

WORDS = 100_000
"""A table covers this many of the language's commonest words."""
RARER_LEMMA = 8
"""A form stays if it is this many times as common as its lemma, as `gracias` is."""
RARER_VERB = 3
"""A verb's form stays if it is this many times as common as all its others: `filha` is a noun."""

INFINITIVE = {
    "de": r"[a-zäöü].*n",
    "es": r".*[aeií]r",
    "fr": r".*(?:[ei]r|re)",
    "it": r".*(?:[aei]|r)re",
    "pt": r".*[aeioô]r",
}
WITH_PRONOUNS = {
    "es": (r"(.+[aeiáéí]r)(?:me|te|se|nos|l[aeo]s?){1,2}", ""),
    "it": (r"(.+[aei]r)(?:[cmstv][ei]|ne|l[aeio]|glie?){1,2}", "e"),
}
ARABIC_LOOSE = str.maketrans("أإآةى", "اااهي")
ARTICLE = "ال"

Frequencies = dict[str, float]


def frequencies(code: str) -> Frequencies:
    """The commonest words first. wordfreq folds their case, so German `ß` is `ss`."""
    found = wordfreq.get_frequency_dict(code, "large").items()
    return defaultdict(float, islice(((w, own) for w, own in found if w.isalpha()), WORDS))


def unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def usual_spellings(words: Iterable[str], loose: Callable[[str], str]) -> dict[str, str]:
    """For each loose spelling, the first of these words that has it."""
    usual: dict[str, str] = {}
    for word in words:
        usual.setdefault(loose(word), word)
    return usual


def from_dictionary(code: str) -> dict[str, str]:
    often = frequencies(code)
    common = list(often)
    known = dict(DefaultDictionaryFactory().get_dictionary(code))
    headwords = set(known.values())
    known = {
        form: own for form, own in known.items() if often[form.casefold()] and own[1:].isalpha()
    }
    totals: Frequencies = defaultdict(float)
    for form, lemma in known.items():
        totals[lemma] += often[form.casefold()]

    def stays(form: str, lemma: str) -> bool:
        own = often[form.casefold()]
        if not re.fullmatch(INFINITIVE[code], lemma):
            return own > RARER_LEMMA * often[lemma.casefold()]
        if code == "de" and form.capitalize() in headwords:  # Perhaps a noun typed in lower case.
            return own > 2 * often[lemma.casefold()]
        plural = often[f"{form}s"] * (known.get(f"{form}s") == lemma)
        return own > RARER_VERB * (totals[lemma] - own - plural)

    if code == "de":  # Any infinitive can be a noun, so a headword is no sign of doubt.
        return {form: form if stays(form, lemma) else lemma for form, lemma in known.items()}
    table = {f: f if f in headwords or stays(f, lemma) else lemma for f, lemma in known.items()}
    for form, lemma in known.items():  # A plural follows its singular.
        if form[-1] == "s" and known.get(form[:-1]) == lemma and table[form[:-1]] != lemma:
            table[form] = form if form in headwords else form[:-1]
    table = {form: lemma.lower() for form, lemma in table.items() if form.islower()}
    usual = usual_spellings(common, unaccented)
    pronouns, ending = WITH_PRONOUNS.get(code, ("(.+)", ""))
    verbs = {word for word in headwords if len(word) > 3 and re.fullmatch(INFINITIVE[code], word)}
    for form in common:
        if form in table or form in headwords:
            table.setdefault(form, form)
        elif (verb := unaccented(re.sub(f"^{pronouns}$", rf"\1{ending}", form))) in verbs:
            table[form] = verb
        elif (spelled := usual.get(form, form)) != form:
            table[form] = table.get(spelled, spelled)
        elif len(guess := simplemma.lemmatize(form, code)) > 3 and often[guess] > often[form] / 4:
            table[form] = table.get(guess, guess)  # By its rules for endings.
    return table


def arabic() -> dict[str, str]:
    """Light stems: a word without its joined conjunction or preposition, in its usual spelling.

    With or without the article it is one word, which is given in the commoner form.
    """
    often, stop_words = frequencies("ar"), Folder(FOLDERS / "ar").stop_words
    common = [word for word in often if re.fullmatch("[\u0621-\u064a]+", word)]
    usual = usual_spellings(common, lambda word: word.translate(ARABIC_LOOSE))

    def spelled(word: str) -> str:
        """Writers leave a hamza out, and seldom put in a wrong one."""
        found = usual.get(word.translate(ARABIC_LOOSE), word)
        moved = any(a != b and a in "أإآ" for a, b in zip(word, found, strict=True))
        return word if moved or (found in stop_words and word.endswith("ة")) else found

    def stem(word: str) -> str:
        if word in stop_words:
            return word
        word = spelled(word)
        rest = "ا" + word[1:] if word.startswith("لل") else word[1:]
        rest = spelled("الله" if word == "لله" else rest)
        takes_article = 20 * often[ARTICLE + word] > often[word]
        if word[0] in "وفبلك" and not takes_article:
            if rest in stop_words and word[0] in "وف":
                return rest
            times = 1 if rest.startswith(ARTICLE) or word[0] == "و" else 5
            if len(rest) > 2 and often[rest] > times * often[word]:
                return stem(rest)
        bare = spelled(word.removeprefix(ARTICLE))
        if len(bare) < 2 or bare in stop_words:
            return word
        return max((bare, spelled(ARTICLE + bare)), key=often.__getitem__)

    return {word: stem(word) for word in common}


def write(code: str, table: dict[str, str]) -> None:
    """A word that is its own lemma is left out, unless the reader would then change it."""
    folder = Folder(FOLDERS / code)
    rules = folder.rules
    forms = defaultdict(list)
    for form, lemma in sorted(table.items()):
        if table.get(lemma, lemma) != lemma and form != lemma:
            lemma = table[lemma]
        is_needed = (
            (rules.capital_nouns and form.swapcase()[0] + form[1:] in table)
            or (rules.apostrophe_accents and form[-1] in "àèìòù")
            or re.match(rules.prefix, form)
        )
        if form != lemma or is_needed:
            forms[lemma] += [form] * (form != lemma)
    lines = (f"{lemma}\t{' '.join(own)}".strip() for lemma, own in sorted(forms.items()))
    (folder.path / "lemmas.tsv.gz").write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    for code in sys.argv[1:] or ("ar", *INFINITIVE):
        write(code, arabic() if code == "ar" else from_dictionary(code))
