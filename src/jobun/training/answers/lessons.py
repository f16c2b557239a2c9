"""The libraries that the training questions are put to, so that the models suit any size, with headings or without."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jobun.assistant.ablation import Ablation
from jobun.errors import InputError
from jobun.eval.answers.cases import Case, as_applicable
from jobun.eval.answers.files import read_cases
from jobun.eval.answers.shipped import shipped_set
from jobun.index.library import Library
from jobun.index.shelf import Shelf
from jobun.statute.model import Law
from jobun.statute.sources import Source, iter_sources, read_source
from jobun.training.answers.examples import Lesson

_SOME_HEADINGS = Ablation(headings=0.6)
_NO_HEADINGS = Ablation(headings=0)


@contextmanager
def lessons_from(
    paths: Sequence[Path], all_laws: str | None = None, questions: Path | None = None
) -> Iterator[list[Lesson]]:
    laws = [read_source(source).law for path in paths for source in iter_sources(path) if isinstance(source, Source)]
    cases = read_cases(questions) if questions else shipped_set("training").cases
    if missing := {case.law for case in cases} - {law.info.title for law in laws}:
        raise InputError(f"training needs these laws too: {'、'.join(sorted(missing))}")
    with ExitStack() as stack:

        def shelf_of(some: Sequence[Law]) -> Shelf:
            library = stack.enter_context(Library.open(stack.enter_context(TemporaryDirectory()), create=True))
            for law in some:
                library.put(law)
            return library.shelf()

        alone = {law.info.title: shelf_of([law]) for law in laws}
        everything = stack.enter_context(Library.open(all_laws)).shelf() if all_laws else None
        yield lessons_on(cases, shelf_of(laws), alone, everything)


def lessons_on(
    cases: Sequence[Case], together: Shelf, alone: dict[str, Shelf], everything: Shelf | None
) -> list[Lesson]:
    """A question to decline is one only for its own law: a neighbour may answer it."""
    answerable = [case for case in cases if case.label.provisions and isinstance(as_applicable(case, together), Case)]
    lessons = [
        Lesson("together", together, answerable),
        Lesson("no headings", together, answerable, _NO_HEADINGS),
        # An older or newer revision keeps only some of the headings.
        Lesson("some headings", together, answerable[::3], _SOME_HEADINGS, calibrates=False),
    ]
    for title, shelf in alone.items():
        own = [case for case in cases if case.law == title and not title.endswith(("令", "規則"))]
        lessons.append(Lesson("alone", shelf, own))
    if everything:
        lessons.append(Lesson("all laws", everything, answerable[::2]))
    return lessons
