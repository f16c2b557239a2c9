"""What opens behind a reference, a defined term or a delegation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jobun.assistant.web.addresses import anchors
from jobun.assistant.web.markup import Line, MarkedText
from jobun.assistant.web.problems import Cause, Problem
from jobun.index.browsing.linked import Cited, Delegated, Located, Quotation, Standing, UsedTerm, linked_paragraph
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.statute.citation import display
from jobun.statute.model import LawInfo

_MOST_SHOWN = 6
_UNREADABLE = {
    Standing.DELETED: "は削除されています。",
    Standing.MISSING: "は、収録されている条文の中に見つかりません。",
    Standing.ABSENT: "は、ここには収録されていません。",
    Standing.FORMER: "は、改正前の法令や改正法の条文のため、収録されていません。",
}


@dataclass(frozen=True, slots=True)
class Excerpt:
    entry: Entry
    key: str
    text: MarkedText
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Peek:
    title: str
    excerpts: Sequence[Excerpt]
    elsewhere: Sequence[tuple[LawInfo, str]] = ()
    """Targets that are too many or too large to show here, each with its key."""
    notes: Sequence[str] = ()


def peek(shelf: Shelf, entry: Entry, place: Mapping[str, str]) -> Peek:
    """`place` holds `ref`, `term` or `order`: where the words start in the entry's text."""
    paragraph, text = linked_paragraph(shelf, entry), entry.provision.text
    for cited in paragraph.references:
        if str(cited.position.start) == place.get("ref"):
            return _reference(cited, text)
    for term in paragraph.terms:
        if any(str(span.start) == place.get("term") for span in term.spans):
            return _term(term)
    for delegated in paragraph.delegations:
        if str(delegated.delegation.span.start) == place.get("order"):
            return _delegation(delegated, text)
    raise Problem(Cause.BAD_REQUEST, "the provision has no link there; it may have been revised")


def _reference(cited: Cited, text: str) -> Peek:
    title = f"「{cited.mention.of(text)}」が指す条文"
    if not cited.targets:
        return Peek(title, (), notes=["どの条文を指すのかを特定できませんでした。"])
    return _targets(title, cited.targets, cited.referent)


def _term(term: UsedTerm) -> Peek:
    return _targets(f"「{term.term}」の意味", [term.definition], term.meaning, folds=False)


def _delegation(delegated: Delegated, text: str) -> Peek:
    title = f"「{delegated.delegation.span.of(text)}」の内容"
    orders = delegated.filled_by
    if not orders:
        instrument = delegated.delegation.instrument
        note = f"詳しい内容は{instrument}で定められますが、収録されている法令の中には見つかりませんでした。"
        return Peek(title, (), notes=[note])
    shown = [_excerpt(Quotation(one, Span(0, len(one.provision.text))), None) for one in orders[:_MOST_SHOWN]]
    return Peek(title, shown, [(one.law, one.provision.key) for one in orders[_MOST_SHOWN:]])


def _targets(title: str, targets: Sequence[Located], meant: Quotation | None, *, folds: bool = True) -> Peek:
    excerpts: list[Excerpt] = []
    elsewhere, unreadable = [], dict[Standing, list[str]]()
    for located in targets:
        if located.standing is not Standing.FOUND or not located.law:
            name = (located.target.law or located.target.law_number) + display(located.target.provision)
            unreadable.setdefault(located.standing, []).append(name)
            continue
        quotations = located.quotations
        if len(quotations) > _MOST_SHOWN - len(excerpts) or not quotations:
            elsewhere.append((located.law, _stored_key(located)))
            quotations = [one for one in quotations if meant and not excerpts and one.entry.id == meant.entry.id]
        excerpts += [_excerpt(one, meant, folds=folds) for one in quotations]
    notes = ["、".join(dict.fromkeys(names)) + _UNREADABLE[standing] for standing, names in unreadable.items()]
    return Peek(title, excerpts, elsewhere, notes)


def _stored_key(located: Located) -> str:
    """An amending law's 附則 is stored under that law's number, which a target holds apart."""
    key, scope = located.target.provision, located.entries[0].provision.scope if located.entries else ""
    return key if key.startswith(scope) else scope.removesuffix("附則") + key


def _excerpt(quotation: Quotation, meant: Quotation | None, *, folds: bool = True) -> Excerpt:
    """An item alone, or a whole paragraph with the sentence that is meant marked."""
    entry, span = quotation.entry, quotation.span
    provision = entry.provision
    item = next((item for item in reversed(provision.items) if item.span.covers(span)), None)
    shown = item.span if item else Span(0, len(provision.text))
    if meant and meant.entry.id == entry.id and meant.span.overlaps(shown):
        focus = [meant.span]
    else:
        focus = [span] if span != shown else []
    text = MarkedText(provision, anchors(entry), focus=focus, folds=folds)
    return Excerpt(entry, provision.key + (item.key if item else ""), text, text.lines(shown))
