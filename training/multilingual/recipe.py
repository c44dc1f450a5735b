"""The stages, from data to shipped weights. Each keeps its work in a folder, and can resume."""

import random
import shutil
from functools import cached_property
from itertools import chain
from pathlib import Path

import torch
from tweetspacy_accurate.encoder import TransformerEncoder

from training.calibration import calibrate_head
from training.examples import Example
from training.fitting import Network, log
from training.graph import export_transformer
from training.multilingual import data, lessons
from training.multilingual.pieces import Multilingual, cut_vocabulary
from training.multilingual.pool import read_pool
from training.multilingual.scoring import score
from training.multilingual.student import MultilingualStudent
from training.teaching import labelled
from training.words import Lexicon, add_subjects, extended, knowledge_of
from tweetspacy.components.encoder.network.heads import TWEET_COLUMNS, probabilities_of
from tweetspacy.components.encoder.network.recurrent import RecurrentEncoder
from tweetspacy.components.encoder.network.vocabulary import KIND, Vocabulary
from tweetspacy.components.modelfile import ModelFile

HEADS = {"sentiment": [*data.LANGUAGES], "affect": [*data.LANGUAGES]}
"""The languages for which each head is measured, and so shipped."""
EMOTION_PACE = 0.8
"""The learning rate of the second pass, as a share of the first's."""
ADDED_PIECES = 4000
SUBJECT_TWEETS = 1000
"""For each language."""


class Recipe:
    def __init__(self, root: Path, work: Path) -> None:
        self.root, self.work = root, work
        work.mkdir(parents=True, exist_ok=True)
        banned = data.held_out(root)
        self.gold, self.dev = data.read_training(root, banned), data.read_dev(root)
        self.pool = read_pool(root, banned.union(*map(data.wordings, self._labelled())))
        for name, sets in (*self.gold.items(), ("unlabelled", self.pool)):
            log.info("%s: %s", name, {lang: len(own) for lang, own in sets.items()})

    def write_accurate(self, folder: Path) -> None:
        shutil.copytree(self.accurate, folder, dirs_exist_ok=True)
        _name_heads(folder, TransformerEncoder.kind)

    def write_default(self, folder: Path) -> None:
        teacher = TransformerEncoder.load(self.accurate)
        questions = lessons.questions(self.gold, self.pool, self.lexicon.vocabulary)
        taught = {name: labelled(teacher, own, self.work / name) for name, own in questions.items()}
        torch.manual_seed(0)
        student = MultilingualStudent(self.lexicon)
        student.learn(lessons.default_lessons(self.gold, taught), self.work / "default.pt")
        self._calibrate(student)
        student.export(folder)
        _name_heads(folder, RecurrentEncoder.kind)

    @cached_property
    def pieces(self) -> Path:
        """The folder of the transformer's vocabulary and input vectors."""
        folder = self.work / "pieces"
        if not (folder / "vectors.pt").exists():
            cut_vocabulary(chain(self._labelled(), *self.pool.values()), folder)
        return folder

    @cached_property
    def accurate(self) -> Path:
        """The folder of the accurate encoder."""
        folder = self.work / "accurate"
        if not folder.exists():
            torch.manual_seed(0)
            network = Multilingual(self.pieces)
            sets = (data.umsab(self.root, lang, "train") for lang in data.LANGUAGES)
            umsab = {example.text for example in chain(*sets)}
            first = lessons.accurate_lessons(self.gold, umsab)
            network.learn(first, self.work / "teacher.pt")
            sets = (data.semeval_2018(self.root, lang, "train") for lang in lessons.EMOTION_PASSES)
            second = lessons.emotion_lessons(self.gold, first, {e.text for e in chain(*sets)})
            earlier = [weights.detach().clone() for weights in network.parameters()]
            network.learn(second, self.work / "emotions.pt", EMOTION_PACE)
            # The second pass costs sentiment two points. The mean of the two wins most back.
            for weights, before in zip(network.parameters(), earlier, strict=True):
                weights.data.lerp_(before, 0.5)
            self._calibrate(network)
            export_transformer(network, self.work / "part")
            (self.work / "part").replace(folder)
        return folder

    @cached_property
    def lexicon(self) -> Lexicon:
        folder, path = self.work / "lexicon", self.work / "knowledge.pt"
        if not path.exists():
            torch.manual_seed(0)
            untuned, rng = Multilingual(self.pieces).eval(), random.Random(0)
            tweets = [self.gold["sentiment"][lang] + own for lang, own in self.pool.items()]
            even = [example for own in tweets for example in rng.sample(own, min(map(len, tweets)))]
            base, vocabulary = untuned.vocabulary, extended(untuned.vocabulary, even, ADDED_PIECES)
            lexicon = Lexicon(vocabulary, knowledge_of(base, vocabulary, untuned.body))
            sample = [example for own in tweets for example in rng.sample(own, SUBJECT_TWEETS)]
            add_subjects(lexicon, untuned.body, base, sample, self.work / "subjects.pt")
            vocabulary.model.save(folder / KIND)
            torch.save(lexicon.knowledge, path)
        return Lexicon(Vocabulary.load(folder), torch.load(path, weights_only=True))

    def _labelled(self) -> list[Example]:
        return [e for sets in self.gold.values() for own in sets.values() for e in own]

    def _calibrate(self, network: Network) -> None:
        """On all languages together, as they share each head."""
        for head, sets in self.dev.items():
            examples = list(chain(*sets.values()))
            logits = network.predict(examples)[0]
            calibrate_head(network, head, examples, logits)
            chances = probabilities_of(logits)[:, TWEET_COLUMNS[head]]
            for lang, own in sets.items():
                log.info("dev: %s %s %.1f", head, lang, 100 * score(head, own, chances[: len(own)]))
                chances = chances[len(own) :]


def _name_heads(folder: Path, kind: str) -> None:
    """Say which of an exported network's heads were trained, and for which languages."""
    model = ModelFile.load(folder, kind)
    model.data |= {"languages": [*data.LANGUAGES], "heads": HEADS}
    model.save(folder)
