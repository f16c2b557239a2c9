"""Training the CRFs for logical parts, and scoring them against the rules by cross-validation."""

import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import msgspec

from jobun.errors import SourceError
from jobun.eval.references.statutes import Statutes, read_laws
from jobun.japanese.clause_features import clause_features, clauses
from jobun.japanese.data_files import TRAINING_SETS
from jobun.japanese.labelling import Features, Labeller, train_labeller
from jobun.japanese.logic import Part, Role, question_parts_by_rules, statute_parts_by_rules
from jobun.japanese.part_features import labels_of, phrase_features, roles_of
from jobun.japanese.parts import QUESTION_MODEL, STATUTE_MODEL, parts_of_question, parts_of_statute
from jobun.japanese.phrases import phrases
from jobun.japanese.sentences import masked
from jobun.japanese.span import Span

STATUTE_LABELS = TRAINING_SETS / "parts-statutes.jsonl"
QUESTION_LABELS = TRAINING_SETS / "parts-questions.jsonl"

_Row = TypeVar("_Row")


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Genre:
    """A kind of text with its own rules and model."""

    name: str
    model_file: str
    by_rules: Callable[[str], list[Part]]
    by_model: Callable[[str, Labeller], list[Part]]
    units: Callable[[str], tuple[list[Span], Features]]
    """What the model labels, and what it sees of each."""


def _clauses(sentence: str) -> tuple[list[Span], Features]:
    plain = masked(sentence)
    found = clauses(plain)
    return found, clause_features(plain, found, statute_parts_by_rules(plain))


def _phrases(question: str) -> tuple[list[Span], Features]:
    found = phrases(question)
    return [phrase.span for phrase in found], phrase_features(found, question_parts_by_rules(question))


STATUTES = Genre(
    "statutes", STATUTE_MODEL, statute_parts_by_rules, lambda text, model: parts_of_statute(text, None, model), _clauses
)
QUESTIONS = Genre("questions", QUESTION_MODEL, question_parts_by_rules, parts_of_question, _phrases)


@dataclass(frozen=True, slots=True)
class Score:
    texts: str
    method: str
    count: int
    phrase_accuracy: float
    part_f1: float
    """A part is right when its role and both its ends are. Neighbours with one role count as one part."""
    all_right: float
    """The share of texts without a wrong phrase."""


class _QuestionRow(msgspec.Struct):
    question: str
    parts: list[tuple[Role, int]]


class _StatuteRow(msgspec.Struct):
    law: str
    provision: str
    start: int
    parts: list[tuple[Role, int]]
    crc: int


def labelled_sets(laws: Sequence[Path]) -> list[tuple[Genre, list[Example]]]:
    """The sentences are stored as offsets, so they come only with their laws."""
    sentences = [(STATUTES, read_sentences(Statutes(read_laws(laws))))] if laws else []
    return [*sentences, (QUESTIONS, read_questions())]


def read_questions(path: Path = QUESTION_LABELS) -> list[Example]:
    return [Example(row.question, _parts(row.parts, 0)) for row in _rows(path, _QuestionRow)]


def read_sentences(statutes: Statutes, path: Path = STATUTE_LABELS) -> list[Example]:
    examples = []
    for row in _rows(path, _StatuteRow):
        sentence = statutes.provision(row.law, row.provision).text[row.start : row.parts[-1][1]]
        if zlib.crc32(sentence.encode()) != row.crc:
            raise SourceError(f"{row.law}{row.provision} is not the text that was labelled: give that revision")
        examples.append(Example(sentence, _parts(row.parts, row.start)))
    return examples


def _rows(path: Path, shape: type[_Row]) -> list[_Row]:
    try:
        return msgspec.json.Decoder(shape).decode_lines(path.read_bytes())
    except msgspec.DecodeError as error:
        raise SourceError(f"{path}: {error}") from error


def _parts(ends: Sequence[tuple[Role, int]], start: int) -> tuple[Part, ...]:
    starts = [start, *(end for _, end in ends)]
    return tuple(Part(role, Span(begin, end).shifted(-start)) for (role, end), begin in zip(ends, starts, strict=False))


def train(genre: Genre, examples: Sequence[Example], folder: Path) -> Path:
    """ただし書 are left out: their first word settles them."""
    sequences = []
    for example in examples:
        if example.parts[0].role is not Role.EXCEPTION:
            found, features = genre.units(example.text)
            sequences.append((features, labels_of(roles_of(found, example.parts))))
    folder.mkdir(parents=True, exist_ok=True)
    train_labeller(sequences, folder / genre.model_file)
    return folder / genre.model_file


def held_out(genre: Genre, examples: Sequence[Example], folds: int) -> Iterator[tuple[Example, list[Part]]]:
    """Each example with the parts found by a model that was not trained on it."""
    with tempfile.TemporaryDirectory() as folder:
        for fold in range(folds):
            # By text, since statutes repeat some sentences word for word.
            tested = [example for example in examples if zlib.crc32(example.text.encode()) % folds == fold]
            model = Labeller(train(genre, [example for example in examples if example not in tested], Path(folder)))
            yield from ((example, genre.by_model(example.text, model)) for example in tested)


def compare(genre: Genre, examples: Sequence[Example], folds: int) -> list[Score]:
    return [
        score(genre.name, "rules", [(example, genre.by_rules(example.text)) for example in examples]),
        score(genre.name, "CRF", list(held_out(genre, examples, folds))),
    ]


def score(texts: str, method: str, results: Sequence[tuple[Example, Sequence[Part]]]) -> Score:
    phrase_count = phrases_right = part_count = parts_right = texts_right = 0
    for example, parts in results:
        found = [phrase.span for phrase in phrases(example.text)]
        wanted, given = roles_of(found, example.parts), roles_of(found, parts)
        phrase_count += len(found)
        phrases_right += sum(one == other for one, other in zip(wanted, given, strict=True))
        part_count += len(_runs(wanted)) + len(_runs(given))
        parts_right += 2 * len(_runs(wanted) & _runs(given))
        texts_right += wanted == given
    count = len(results)
    return Score(texts, method, count, phrases_right / phrase_count, parts_right / part_count, texts_right / count)


def _runs(roles: Sequence[Role]) -> set[tuple[Role, int, int]]:
    runs = [(role, [index for index, _ in run]) for role, run in groupby(enumerate(roles), key=lambda pair: pair[1])]
    return {(role, indices[0], indices[-1]) for role, indices in runs}
