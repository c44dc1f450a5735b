"""The stages, from data to shipped weights. Each keeps its work in a folder, and can resume."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from training import data
from training.calibration import calibrate
from training.examples import Example
from training.fitting import Network
from training.graph import export_transformer
from training.pool import read_pool
from training.student import Student
from training.teacher import Teacher, teacher_lessons
from training.teaching import calmed, labelled, rare_first, student_lessons
from training.transformer import Transformer
from training.words import Lexicon, bert_vocabulary, build_lexicon
from tweetspacy.learning.encoder.vocabulary import KIND, Vocabulary

N = TypeVar("N", bound=Network)

TAUGHT_TWEETS = 75_000
"""How many the teacher labels. The accurate encoder, which is quicker, labels the rest."""
SCOUT_WIDTH = 32
DEFAULT_PASSES = 4


class Recipe:
    def __init__(self, root: Path, work: Path) -> None:
        self.root, self.work = root, work
        work.mkdir(parents=True, exist_ok=True)
        self.gold = data.read_training(root)
        self.dev = data.read_split(root, "dev")
        self.pool = read_pool(root, self.gold)
        self.bert = bert_vocabulary(root)

    def write_accurate(self, folder: Path) -> None:
        export_transformer(self.accurate, folder)

    def write_default(self, folder: Path) -> None:
        rest = labelled(
            lambda: self.accurate, self.ranked[TAUGHT_TWEETS:], self.work / "relabelled"
        )
        lessons = student_lessons(self.gold, self.taught + rest, DEFAULT_PASSES)
        torch.manual_seed(0)
        self._trained(Student(self.lexicon), lessons, "default").export(folder)

    @cached_property
    def lexicon(self) -> Lexicon:
        folder = self.work / "lexicon"
        if not (folder / "knowledge.pt").exists():
            lexicon = build_lexicon(self.bert, self.pool, self.work / "subjects.pt")
            lexicon.vocabulary.model.save(folder / KIND)
            torch.save(lexicon.knowledge, folder / "knowledge.pt")
        return Lexicon(
            Vocabulary.load(folder), torch.load(folder / "knowledge.pt", weights_only=True)
        )

    @cached_property
    def ranked(self) -> list[Example]:
        """The pool, as a narrow encoder that has seen only people's labels would order it."""
        path = self.work / "order.npy"
        if not path.exists():
            lexicon, lessons = self.lexicon, student_lessons(self.gold, [], 1)
            torch.manual_seed(0)
            scout = self._trained(Student(lexicon, SCOUT_WIDTH), lessons, "scout")
            np.save(path, rare_first(scout, self.pool))
        return [self.pool[index] for index in np.load(path)]

    @cached_property
    def teacher(self) -> Teacher:
        torch.manual_seed(0)
        return self._trained(Teacher(), teacher_lessons(self.gold), "teacher")

    @cached_property
    def taught(self) -> list[Example]:
        """Tweets with the teacher's labels, and single words, for the tone of rare ones."""
        pieces = self.lexicon.vocabulary.pieces
        words = [Example([piece]) for piece in pieces if piece.isascii() and piece.isalpha()]
        words = labelled(lambda: self.teacher, words, self.work / "words")
        tweets = labelled(lambda: self.teacher, self.ranked[:TAUGHT_TWEETS], self.work / "tweets")
        return list(map(calmed, tweets + [replace(word, tokens=None) for word in words]))

    @cached_property
    def accurate(self) -> Transformer:
        lessons = student_lessons(self.gold, self.taught, 1)
        torch.manual_seed(0)
        return self._trained(Transformer(self.bert), lessons, "accurate")

    def _trained(self, network: N, lessons: list[Example], name: str) -> N:
        network.learn(lessons, self.work / f"{name}.pt")
        calibrate(network, self.dev)
        return network
