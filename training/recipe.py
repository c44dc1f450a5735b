"""The stages, from data to shipped weights. Each keeps its work in a folder, and can resume."""

import shutil
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from tweetspacy_accurate.encoder import TransformerEncoder

from training import data, lessons
from training.calibration import calibrate
from training.examples import Example
from training.graph import export_transformer
from training.pool import read_pool
from training.student import Student
from training.teaching import labelled, rare_first
from training.transformer import Transformer
from training.words import Lexicon, bert_vocabulary, build_vocabulary, knowledge_of
from tweetspacy.components.encoder.network.vocabulary import KIND, Vocabulary

TAUGHT_TWEETS = 150_000
SCOUT_WIDTH = 32
CORRECTION_PACE = 0.2
"""The learning rate of the accurate encoder's corrections, as a share of its first."""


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
        teacher = TransformerEncoder.load(self.accurate)
        pieces = self.lexicon.vocabulary.pieces
        words = [Example([piece]) for piece in pieces if piece.isascii() and piece.isalpha()]
        taught = [replace(e, tokens=None) for e in labelled(teacher, words, self.work / "words")]
        views = {name: labelled(teacher, own, self.work / name) for name, own in self.gold.items()}
        taught += labelled(teacher, self.ranked[:TAUGHT_TWEETS], self.work / "tweets")
        torch.manual_seed(0)
        student = Student(self.lexicon)
        student.learn(lessons.default_lessons(self.gold, views, taught), self.work / "default.pt")
        calibrate(student, self.dev)
        student.export(folder)

    @cached_property
    def accurate(self) -> Path:
        """The folder of the accurate encoder."""
        folder = self.work / "accurate"
        if not folder.exists():
            torch.manual_seed(0)
            network = Transformer(self.bert)
            network.learn(lessons.accurate_lessons(self.gold), self.work / "accurate.pt")
            corrections = lessons.corrections(self.gold)
            network.learn(corrections, self.work / "corrected.pt", CORRECTION_PACE)
            calibrate(network, self.dev)
            export_transformer(network, self.work / "part")
            (self.work / "part").replace(folder)
        return folder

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
            scout.learn(lessons.accurate_lessons(self.gold), self.work / "scout.pt")
            np.save(path, rare_first(scout, self.pool))
        return [self.pool[index] for index in np.load(path)]
