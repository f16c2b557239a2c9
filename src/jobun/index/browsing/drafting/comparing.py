"""`jobun diff`: two texts, or a law's revisions in the library."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from jobun.errors import InputError, NotFoundError
from jobun.index.browsing.changes import Change, division_changes, provision_changes, title_changes
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.table_files import html_file, word_file
from jobun.index.browsing.drafting.table_rows import comparison_table
from jobun.index.browsing.drafting.texts import Given, Text, text_of
from jobun.index.browsing.lookup import find_law
from jobun.index.shelf import Shelf
from jobun.statute.citation import display, parse_citation
from jobun.statute.model import Law, LawInfo


@dataclass(frozen=True, slots=True)
class Comparison:
    old: LawInfo
    new: LawInfo
    changes: tuple[Change, ...]
    """Those of the 題名, of chapter and section titles, then of provisions, each in the order of the text."""
    warnings: tuple[str, ...]
    _matching: Matching = field(repr=False, compare=False)
    _key: str = field(repr=False)

    def to_html(self) -> str:
        """The 新旧対照表 as a page that stands alone."""
        return html_file(comparison_table(self._matching, self._key))

    def to_docx(self) -> bytes:
        """The 新旧対照表 as a Word file."""
        return word_file(comparison_table(self._matching, self._key))


def compare_texts(old: Given, new: Given, shelf: Shelf | None, key: str = "") -> Comparison:
    """With a key, only within that part of either text."""
    before, after = text_of(old, shelf), text_of(new, shelf)
    matching = Matching(_titled(before, after), _titled(after, before) if before.is_titled else after.law)
    title = [] if key else title_changes(matching)
    changes = (*title, *division_changes(matching, key), *provision_changes(matching, key, with_deleted=True))
    warnings = (*before.warnings, *after.warnings, *matching.doubts())
    return Comparison(before.law.info, after.law.info, changes, warnings, matching, key)


def _titled(text: Text, other: Text) -> Law:
    """A file's name that stands in for a title is no change of title."""
    return text.law if text.is_titled else replace(text.law, info=replace(text.law.info, title=other.law.info.title))


def revision_steps(
    shelf: Shelf, what: str, until: Shelf | None = None, *, look_back: bool = True
) -> tuple[list[tuple[LawInfo, LawInfo]], str]:
    """Each coming revision of a law or a part of it with the one before it, and the part's key.

    With `until`, the one step to that shelf's text. Where none is coming, the last one, if `look_back`.
    """
    law, key = _law_and_key(shelf, what)
    if until:
        return [(law, find_law(until, law.law_id))], key
    held = list(shelf.revisions(law))
    if len(held) == 1:
        raise NotFoundError(f"the library holds only one revision of {law.title}; `jobun update` fetches later ones")
    onward = held[held.index(law) :]
    return list(pairwise(onward)) or [(held[-2] if look_back else law, law)], key


def _law_and_key(shelf: Shelf, what: str) -> tuple[LawInfo, str]:
    try:
        cited = None if shelf.stored(what) else parse_citation(what)
    except InputError:
        cited = None
    if cited is None:
        return find_law(shelf, what), ""
    law = find_law(shelf, cited.law)
    if not any(shelf.entries(revision, cited.key) for revision in shelf.revisions(law)):
        raise NotFoundError(f"no revision of {law.title} in the library has {display(cited.key)}")
    return law, cited.key
