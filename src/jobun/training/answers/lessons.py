"""The libraries that the training questions are put to, so that the models suit any size, with the bank or without."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from jobun.errors import InputError
from jobun.eval.answers.cases import Case, Label, as_applicable
from jobun.eval.answers.files import read_cases
from jobun.eval.answers.shipped import shipped_set
from jobun.index.library import Library
from jobun.index.shelf import Shelf
from jobun.japanese.data_files import TRAINING_SETS
from jobun.japanese.kana import sounded_words
from jobun.statute.model import Law
from jobun.statute.sources import Source, iter_sources, read_source
from jobun.training.answers.askers_case import CASE_LESSON
from jobun.training.answers.examples import Lesson

ShelfOf = Callable[[Sequence[Law]], Shelf]
# Written questions are much easier than real ones, so the few real ones must weigh about as much as all of them.
_REAL_SHARE = 8.0


@contextmanager
def lessons_from(
    paths: Sequence[Path], all_laws: str | None = None, questions: Path | None = None
) -> Iterator[list[Lesson]]:
    """With `questions`, those alone; else all the training sets."""
    laws = _laws_in(paths)
    cases = read_cases(questions) if questions else shipped_set("training").cases
    if missing := {case.law for case in cases} - {law.info.title for law in laws}:
        raise InputError(f"training needs these laws too: {'、'.join(sorted(missing))}")
    with ExitStack() as stack:

        def shelf_of(some: Sequence[Law]) -> Shelf:
            library = stack.enter_context(Library.open(stack.enter_context(TemporaryDirectory()), create=True))
            for law in some:
                library.put(law)
            return library.shelf()

        together = shelf_of(laws)
        lessons = _on_a_few_laws(cases, together, {law.info.title: shelf_of([law]) for law in laws})
        if not questions:
            lessons += _on_own_rules(shelf_of)
            lessons.append(Lesson(CASE_LESSON, together, _answerable(shipped_set("cases").cases, together)))
        if all_laws:
            lessons += _on_all_laws(cases, together, stack.enter_context(Library.open(all_laws)).shelf())
        yield lessons


def _on_a_few_laws(cases: Sequence[Case], together: Shelf, alone: dict[str, Shelf]) -> list[Lesson]:
    """A question to decline is one only for its own law: a neighbour may answer it."""
    answerable = _answerable(cases, together)
    lessons = [
        Lesson("together", together, answerable[::2]),
        Lesson("together", together, answerable[1::2], share=0),
        Lesson("law hidden", together, answerable[1::3], hides="law", share=0.5),
    ]
    for title, shelf in alone.items():
        own = [case for case in cases if case.law == title and not title.endswith(("令", "規則"))]
        in_kana = [_in_kana(case) for case in own if case.kind == "citizen"]
        lessons += [
            Lesson("alone", shelf, _answerable(own, shelf)[1::2], share=0),
            Lesson("alone", shelf, [case for case in own if not case.label.provisions], share=2),
            Lesson("kana", shelf, in_kana[::4]),
        ]
    return lessons


def _on_own_rules(shelf_of: ShelfOf) -> list[Lesson]:
    """Each organisation's books are one library. Their files' names start alike."""
    cases, files = shipped_set("own-rules").cases, sorted((TRAINING_SETS / "rules").iterdir())
    lessons = []
    for owner in dict.fromkeys(path.name.partition("-")[0] for path in files):
        shelf = shelf_of(_laws_in([path for path in files if path.name.startswith(owner)]))
        own = [case for case in cases if shelf.named(case.law)]
        lessons += [
            Lesson("own rules", shelf, own),
            Lesson("own rules, row hidden", shelf, own[::2], hides="row", share=0.5),
        ]
    return lessons


def _on_all_laws(cases: Sequence[Case], together: Shelf, everything: Shelf) -> list[Lesson]:
    everyday = shipped_set("everyday").cases
    answerable = _answerable([case for case in everyday if not case.history], everything)
    # Where its law is absent, a question is one to decline.
    elsewhere = [case if together.named(case.law) else replace(case, label=Label(())) for case in answerable[::5]]
    return [
        Lesson("all laws", everything, _answerable(cases, together)[::5], share=0),
        Lesson(
            "all laws",
            everything,
            [*answerable[::2], *(case for case in everyday if not case.label.provisions)],
            share=0.5,
        ),
        Lesson("all laws", everything, answerable[1::2], share=0),
        Lesson("all laws, row hidden", everything, answerable[::5], hides="row", share=0.3),
        Lesson("all laws, law hidden", everything, answerable[1::8], hides="law", share=0),
        Lesson(
            "English and follow-ups",
            together,
            _answerable([one for one in everyday if one.kind in ("english", "dialogue")], together),
        ),
        Lesson("law absent", together, elsewhere, share=0.5),
        Lesson("people", everything, shipped_set("people").cases, share=_REAL_SHARE, is_real=True),
    ]


def _answerable(cases: Sequence[Case], shelf: Shelf) -> list[Case]:
    return [case for case in cases if case.label.provisions and isinstance(as_applicable(case, shelf), Case)]


def _in_kana(case: Case) -> Case:
    return replace(case, question="".join(sound for _, sound in sounded_words(case.question)))


def _laws_in(paths: Sequence[Path]) -> list[Law]:
    return [read_source(source).law for path in paths for source in iter_sources(path) if isinstance(source, Source)]
