"""What a visitor typed, checked. Each refusal is a `Problem` whose cause says what to mend."""

import unicodedata
from collections.abc import Sequence

from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.question.scope import law_names
from jobun.assistant.web.problems import Cause, Problem
from jobun.errors import InputError, NotFoundError
from jobun.index.browsing.lookup import find_law, holds
from jobun.index.browsing.lookup import laws_matching as laws_matching
from jobun.index.library import Library
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.spelling import tidied
from jobun.statute.citation import display, parse_citation
from jobun.statute.dates import parse_date
from jobun.statute.model import LawInfo


def check_question(question: str, history: Sequence[str]) -> None:
    if len(history) > LONGEST_HISTORY:
        raise Problem(Cause.HISTORY_TOO_LONG, f"the history holds at most {LONGEST_HISTORY} questions")
    if any(len(one) > LONGEST_QUESTION for one in (question, *history)):
        raise Problem(Cause.QUESTION_TOO_LONG, f"a question has at most {LONGEST_QUESTION} characters")
    if not tidied(question):
        raise Problem(Cause.EMPTY_QUESTION, "the question is empty")


def shelf_on(library: Library, as_of: str) -> Shelf:
    if not as_of.strip():
        return library.shelf()
    try:
        shelf = library.shelf(parse_date(as_of))
    except InputError as error:
        raise Problem(Cause.BAD_DATE, str(error)) from None
    if not shelf.laws():
        raise Problem(Cause.NOT_IN_FORCE, f"the library holds no law in force on {shelf.day}")
    return shelf


def law_named(shelf: Shelf, name: str) -> LawInfo:
    try:
        return find_law(shelf, name)
    except NotFoundError as error:
        raise Problem(Cause.NOT_IN_FORCE if shelf.stored(name.strip()) else Cause.UNKNOWN_LAW, str(error)) from None
    except InputError as error:
        raise Problem(Cause.LAW_NEEDED, str(error)) from None


def laws_named(shelf: Shelf, names: str | Sequence[str]) -> list[LawInfo]:
    return list(dict.fromkeys(law_named(shelf, name) for name in law_names(shelf, names)))


def provision_named(shelf: Shelf, law: str, citation: str) -> tuple[str, Sequence[Entry]]:
    """The key and its provisions. A law named in the citation goes before `law`."""
    # A stored key stands for itself, even an appendix's odd one that is no citation.
    known = shelf.named(law)
    if len(known) == 1 and citation and (entries := shelf.entries(known[0], citation)):
        key = citation
    else:
        typed = unicodedata.normalize("NFKC", citation).strip()
        try:
            cited = parse_citation(f"{typed}条" if typed.isdecimal() else citation)
        except InputError as error:
            raise Problem(Cause.BAD_CITATION, str(error)) from None
        key = cited.key
        entries = shelf.entries(law_named(shelf, cited.law or law), key)
    if not entries or not holds(entries[0].provision, key):
        raise Problem(Cause.UNKNOWN_PROVISION, f"that law has no {display(key)}")
    return key, entries


def unique_name(shelf: Shelf, law: LawInfo) -> str:
    """The most readable name that means this law alone."""
    return next((name for name in (law.title, law.number) if list(shelf.named(name)) == [law]), law.law_id)
