"""The stages, from data to shipped weights. Each keeps its work in a folder, and can resume."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from tweetspacy_accurate.encoder import TransformerEncoder

from training import data, lessons
from training.calibration import calibrate
from training.examples import Example
from training.graph import export_transformer
from training.names import without_disease_tags
from training.pool import read_pool
from training.student import Student
from training.teacher import Teacher
from training.teaching import doubtful_first, labelled, rare_first
from training.transformer import Transformer
from training.words import Lexicon, bert_vocabulary, build_vocabulary, knowledge_of
from tweetspacy.components.encoder.network.interface import Encoder
from tweetspacy.components.encoder.network.vocabulary import KIND, Vocabulary

TAUGHT_TWEETS = 150_000
DRAFTED_TWEETS, ADVISED_TWEETS = 80_000, 35_000
ADVICE_REPEATS = 2
"""How often the default encoder reads those in each pass."""
FAVOURED = {"affect": 4, "informative": 3}
"""How much likelier a set's tweets are to go to the teacher. The pool has few like them."""
SCOUT_WIDTH = 32
CORRECTION_PACE, FINAL_PACE = 0.2, 0.7
"""The learning rates of the accurate encoder's later passes, as shares of its first."""


class Recipe:
    def __init__(self, root: Path, work: Path) -> None:
        self.root, self.work = root, work
        work.mkdir(parents=True, exist_ok=True)
        self.gold = data.read_training(root)
        self.dev = data.read_split(root, "dev")
        self.bert = bert_vocabulary(root)

    def write_accurate(self, folder: Path) -> None:
        shutil.copytree(self.accurate, folder, dirs_exist_ok=True)

    def write_default(self, folder: Path) -> None:
        accurate = TransformerEncoder.load(self.accurate)
        pieces = self.lexicon.vocabulary.pieces
        words = [Example([piece]) for piece in pieces if piece.isascii() and piece.isalpha()]
        views = self._views(accurate, "views", words=words, tweets=self.ranked[:TAUGHT_TWEETS])
        taught = [replace(example, tokens=None) for example in views["words"]] + views["tweets"]
        torch.manual_seed(0)
        student = Student(self.lexicon)
        examples = lessons.default_lessons(self.gold, views, taught + self.advice * ADVICE_REPEATS)
        student.learn(examples, self.work / "default.pt")
        calibrate(student, self.dev)
        student.export(folder)

    @cached_property
    def accurate(self) -> Path:
        """The folder of the accurate encoder."""
        return self._exported("accurate", self._finished)

    def _drafted(self) -> Transformer:
        torch.manual_seed(0)
        network = Transformer(self.bert)
        network.learn(lessons.first_lessons(self.gold), self.work / "draft.pt")
        network.learn(lessons.corrections(self.gold), self.work / "corrected.pt", CORRECTION_PACE)
        return network

    def _finished(self) -> Transformer:
        examples = lessons.final_lessons(self.gold, self.drafts, self.advice)
        network = self._drafted()
        network.learn(examples, self.work / "accurate.pt", FINAL_PACE)
        return network

    def _exported(self, name: str, trained: Callable[[], Transformer]) -> Path:
        folder = self.work / name
        if not folder.exists():
            calibrate(network := trained(), self.dev)
            export_transformer(network, self.work / "part")
            (self.work / "part").replace(folder)
        return folder

    @cached_property
    def drafts(self) -> lessons.Sets:
        """The views of the accurate encoder before it has met the teacher."""
        draft = TransformerEncoder.load(self._exported("draft", self._drafted))
        return self._views(draft, "drafts", tweets=self.ranked[:DRAFTED_TWEETS])

    def _views(self, encoder: Encoder, folder: str, **more: list[Example]) -> lessons.Sets:
        """An encoder's labels for people's sets, and for more."""
        sets = self.gold | more
        return {
            name: labelled(encoder, own, self.work / folder / name) for name, own in sets.items()
        }

    @cached_property
    def teacher(self) -> Teacher:
        torch.manual_seed(0)
        network = Teacher()
        network.learn(lessons.teacher_lessons(self.gold), self.work / "teacher.pt")
        calibrate(network, self.dev)
        return network

    @cached_property
    def advice(self) -> list[Example]:
        """The tweets that the draft is least sure of, with what the teacher makes of them."""
        sets = self.gold | {"sentiment": lessons.balanced(self.gold["sentiment"])}
        sets["tweets"] = self.ranked[:DRAFTED_TWEETS]
        examples, drafts = (list(chain(*own.values())) for own in (sets, self.drafts))
        favour = [FAVOURED.get(name, 1) for name, own in sets.items() for _ in own]
        chosen = doubtful_first(drafts, favour)[:ADVISED_TWEETS]
        questions = [without_disease_tags(examples[at]) for at in chosen]
        verdicts = labelled(self.teacher, questions, self.work / "advice")
        pairs = zip(chosen, verdicts, strict=True)
        return [lessons.advised(examples[at], drafts[at], verdict) for at, verdict in pairs]

    @cached_property
    def pool(self) -> list[Example]:
        return read_pool(self.root, self.gold)

    @cached_property
    def lexicon(self) -> Lexicon:
        folder, path = self.work / "lexicon", self.work / "knowledge.pt"
        if not folder.exists():
            built = build_vocabulary(self.bert, self.pool, self.work / "subjects.pt")
            built.model.save(folder / KIND)
        vocabulary = Vocabulary.load(folder)
        if not path.exists():
            torch.save(knowledge_of(self.bert, vocabulary), path)
        return Lexicon(vocabulary, torch.load(path, weights_only=True))

    @cached_property
    def ranked(self) -> list[Example]:
        """The pool, as a narrow encoder that has seen only people's labels would order it."""
        path = self.work / "order.npy"
        if not path.exists():
            torch.manual_seed(0)
            scout = Student(self.lexicon, SCOUT_WIDTH)
            scout.learn(lessons.first_lessons(self.gold), self.work / "scout.pt")
            np.save(path, rare_first(scout, self.pool))
        return [self.pool[index] for index in np.load(path)]
