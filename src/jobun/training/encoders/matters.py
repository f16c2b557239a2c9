"""The bank's rows as training data: each with its questions and the paragraphs that answer them."""

from collections.abc import Iterable
from dataclasses import dataclass

from jobun.index.bank import shipped
from jobun.index.bank.fingerprints import Binder
from jobun.statute.identity import lasting_id
from jobun.statute.model import Law


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    caption: str
    text: str


@dataclass(frozen=True, slots=True)
class Matter:
    questions: tuple[str, ...]
    passages: tuple[Passage, ...]
    share: float
    """How often it is drawn, beside the others."""


def matters_of(laws: Iterable[Law]) -> list[Matter]:
    """One for each row of the shipped index, in its order. A row has its paragraph only if its law is given."""
    passages: dict[tuple[str, int], tuple[Passage, ...]] = {}
    for law in (one for one in laws if lasting_id(one.info.law_id) in shipped.law_files()):
        law_id, binder = lasting_id(law.info.law_id), Binder(list(law.provisions))
        for number, row in enumerate(shipped.law_rows(law_id)):
            if (place := binder.place_of(row.provision, row.fingerprint)) is not None:
                provision = law.provisions[place]
                passages[law_id, number] = (Passage(law.info.title, provision.caption, provision.text),)
    found = [
        Matter(row.questions, passages.get((law_id, number), ()), 1 + row.weight / 3)
        for law_id in shipped.law_files()
        for number, row in enumerate(shipped.law_rows(law_id))
    ]
    found += [
        Matter(one.row.questions, tuple(Passage("", "", example) for example in one.examples), 2)
        for one in shipped.clauses()
    ]
    return found + [Matter(row.questions, (), 1) for row in shipped.outside_rows()]
