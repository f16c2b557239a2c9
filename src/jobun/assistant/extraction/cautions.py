"""Our own notes on where a bare quotation would mislead. They say what the text does, never what a person is due."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from jobun.assistant.answer import Status
from jobun.assistant.extraction.askers_case import AskersCase
from jobun.assistant.extraction.base_amounts import base_amount
from jobun.assistant.extraction.chain import Evidence
from jobun.assistant.extraction.excerpt import drops_a_condition, ends_mid_list, sentence_at
from jobun.assistant.extraction.in_force import InForce
from jobun.assistant.extraction.overrides import overriding, switched_off_by
from jobun.assistant.extraction.quotation import Quotation
from jobun.assistant.points import Caution, Hop
from jobun.assistant.question.query import Query
from jobun.index.browsing.changes import coming_changes
from jobun.index.browsing.linked import delegations_of
from jobun.index.browsing.rereading import UNPLACED_NOTICE, has_unplaced_cells
from jobun.index.browsing.unsearched import unsearched
from jobun.index.model import Entry
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span
from jobun.resolver.model import Relation
from jobun.statute.citation import display
from jobun.statute.force import day_in_japanese, written_day
from jobun.statute.links import egov_url
from jobun.statute.marks import OMISSION, omission_notice
from jobun.statute.model import MAIN, ORIGINAL_SUPPLEMENT, LawInfo

_LONGEST_NAMED = 40
_ORDER = re.compile("(.+)施行(?:令|規則|細則)")
_MUCH_OLDER = timedelta(days=2 * 365)
_MOST_FILLERS = 2


@dataclass(frozen=True, slots=True)
class Notes:
    cautions: tuple[Caution, ...]
    evidence: tuple[Evidence, ...]
    """The provisions behind the cautions, where the chain lacks them."""
    exceptions: tuple[str, ...]
    """Sentences of other paragraphs that switch the main one off."""


def review(
    query: Query,
    main: Entry,
    quoted: Quotation,
    limits: Sequence[Span],
    chain: Sequence[Evidence],
    case: AskersCase,
    in_force: InForce | None,
) -> Notes:
    shelf, pieces = query.shelf, quoted.pieces
    sentences = sorted({sentence_at(main.provision, piece) for piece in pieces})
    exemptions, led_by = switched_off_by(main, shelf), in_force.evidence.entry if in_force else None
    linked = [
        *_base_amount(main, sentences, chain, shelf),
        *_overridden(main, led_by, shelf),
        *((_exempted(main, entry), _evidence(entry, Relation.OVERRIDES, "適用しない")) for entry, _ in exemptions),
        *_delegated(main, pieces, shelf),
    ]
    seen = {main.id, *(step.entry.id for step in chain)}
    evidence = list({step.entry.id: step for _, step in linked if step and step.entry.id not in seen}.values())
    cautions = [
        *_of_the_case(main, case),
        *(caution for caution, _ in linked),
        *_qualified(main, pieces, () if case.exception else limits),
        *_coming(main, shelf),
        *_unlike_print(main, [step.entry for step in chain]),
        *_outdated_orders([main, *filter(None, [led_by]), *(step.entry for step in evidence)], shelf),
    ]
    exceptions = tuple(span.of(entry.provision.text) for entry, span in exemptions)
    return Notes(tuple(dict.fromkeys(cautions)), tuple(evidence), exceptions)


def about_scope(query: Query, *, is_lost: bool) -> list[Caution]:
    """A law that the question names, or that the bank points to, and that the library lacks."""
    if absent := query.scope.absent:
        return [Caution("not_in_library", f"「{absent}」は、ここに収録されている法令の中に見つかりません。")]
    if not is_lost or not (title := query.match.absent_law()):
        return []
    message = (
        f"ご質問の内容は、ここに収録されていない「{title}」に定められている可能性があります。"
        f"管理者は jobun add {title} で追加できます。"
    )
    return [Caution("law_not_added", message)]


def about_day(query: Query) -> list[Caution]:
    """In the question's language. Where it is kept to some laws, only their orders matter."""
    titles = tuple(law.title for law in query.scope.laws) or ("",)
    if not (lacking := unsearched(query.shelf, lambda law: law.title.startswith(titles))):
        return []
    return [Caution("no_text_that_day", lacking.in_english if query.english else lacking.in_japanese)]


def about_silence(query: Query, status: Status, main: Entry | None) -> list[Caution]:
    """For a reply that someone could take for a no."""
    is_plain = status is Status.ANSWERED and not query.question.asks_whether
    if is_plain or (query.scope.absent and query.scope.only_cites):
        return []
    main = main if status is Status.ANSWERED else None
    message = (
        f"{'この条文' if main else 'ここ'}に書かれていないからといって、"
        "「できない」「ない」とは限りません。ほかの法令に定めがあることもあります。"
    )
    return [_at("silence", message, main) if main else Caution("silence", message)]


def _of_the_case(main: Entry, case: AskersCase) -> Iterator[Caution]:
    if case.exception:
        words = " ".join(case.exception.of(main.provision.text).split())
        shown = words if len(words) <= _LONGEST_NAMED else words[:_LONGEST_NAMED] + "…"
        message = (
            f"ご質問のような場合については、例外の定めがあるようです（「{shown}」）。当てはまるかをご確認ください。"
        )
        yield _at("exception_applies", message, main)
    if case.is_not_listed:
        message = (
            "この条文は当てはまる場合を挙げていますが、ご質問の場合は、その中に見当たりません。"
            "ほかの条文に定めがあることもあります。"
        )
        yield _at("not_listed", message, main)


def _base_amount(
    main: Entry, sentences: Sequence[Span], chain: Sequence[Evidence], shelf: Shelf
) -> Iterator[tuple[Caution, Evidence | None]]:
    if not (found := base_amount(main, sentences, chain, shelf)):
        return
    how = f"{found.rate}を掛ける前の" if found.rate else "毎年見直される前の"
    message = f"{_name(found.entry, main)}の金額は、{how}基準の額です。今年度の実際の金額とは異なることがあります。"
    if found.set_by:
        message += f"{_name(found.set_by, main)}をご覧ください。"
    step = _evidence(found.set_by, Relation.CITES, found.rate or "改定") if found.set_by else None
    yield _at("base_amount", message, found.entry), step


def _overridden(main: Entry, led_by: Entry | None, shelf: Shelf) -> Iterator[tuple[Caution, Evidence]]:
    for entry, relation in overriding(main, shelf):
        about = f"（{entry.provision.caption}）" if entry.provision.caption else ""
        effect = "この条文を読み替える定め" if relation is Relation.REWORDS else "この条文の例外となる定め"
        message = f"{_name(entry, main)}{about}に、{effect}があります。あわせてご確認ください。"
        is_in_force = led_by is not None and led_by.id == entry.id
        if is_in_force:
            message = f"当分の間は、{_name(entry, main)}{about}の定めが{display(main.provision.key)}に優先します。"
        words = "読替え" if relation is Relation.REWORDS else "かかわらず"
        yield (
            _at("for_the_time_being" if is_in_force else "overridden", message, entry),
            _evidence(entry, relation, words),
        )


def _exempted(main: Entry, entry: Entry) -> Caution:
    return _at("exception", f"{_name(entry, main)}に、この条文を適用しない場合が定められています。", entry)


def _delegated(main: Entry, pieces: Sequence[Span], shelf: Shelf) -> Iterator[tuple[Caution, Evidence | None]]:
    """Only for what the quoted words themselves leave to an order."""
    if not any(piece.overlaps(one.span) for one in main.links.delegations for piece in pieces):
        return
    fillers: dict[str, dict[int, Entry]] = {}
    for delegated in delegations_of(shelf, main):
        if any(piece.overlaps(delegated.delegation.span) for piece in pieces):
            fillers.setdefault(delegated.delegation.instrument, {}).update({one.id: one for one in delegated.filled_by})
    for instrument, found in fillers.items():
        entries = list(found.values())[:_MOST_FILLERS]
        message = f"{instrument}に任されている部分の具体的な中身は、この条文には書かれていません。"
        if entries:
            message += "、".join(_name(entry, main) for entry in entries) + "をご覧ください。"
        caution = _at("delegated", message, entries[0] if entries else main)
        yield caution, None
        yield from ((caution, _evidence(entry, Relation.FILLS, f"{instrument}で定める")) for entry in entries)


def _qualified(main: Entry, pieces: Sequence[Span], limits: Sequence[Span]) -> Iterator[Caution]:
    provision = main.provision
    if limits:
        yield _at(
            "exception",
            "この条文には、ただし書や除外・限定の定めがあります。当てはまると結論が変わることがあります。",
            main,
        )
    if drops_a_condition(provision, pieces):
        yield _at("conditions", "この定めには、引用した部分のほかに条件があります。条文の全体をご確認ください。", main)
    if ends_mid_list(provision, pieces):
        yield _at("partial_list", "引用したのは、条文に列挙されたものの一部です。全体は条文でご確認ください。", main)
    if provision.scope not in (MAIN, ORIGINAL_SUPPLEMENT):
        yield _at(
            "transitional", "これは改正法の附則の定めです。対象となる人や期間が限られていることがあります。", main
        )


def _coming(main: Entry, shelf: Shelf) -> Iterator[Caution]:
    for change in coming_changes(shelf, main)[:1]:
        yield Caution("coming_change", change.notice(), change.law, (change.after or main.provision).key)


def _unlike_print(main: Entry, evidence: Sequence[Entry]) -> Iterator[Caution]:
    """Where the text that we hold is not all that the law prints. The first of each kind will do."""
    entries = [main, *evidence]
    for entry in [one for one in entries if OMISSION.search(one.provision.text)][:1]:
        message = f"{_name(entry, main)}の{omission_notice(entry.provision.text)}"
        yield Caution("omitted", message, entry.law, entry.provision.key, egov_url(entry.law, entry.provision))
    for entry in [one for one in entries if has_unplaced_cells(one.law, one.provision)][:1]:
        message = f"{_name(entry, main)}の{UNPLACED_NOTICE}"
        yield Caution("unplaced_cells", message, entry.law, entry.provision.key, egov_url(entry.law, entry.provision))


def _outdated_orders(entries: Sequence[Entry], shelf: Shelf) -> Iterator[Caution]:
    seen: set[LawInfo] = set()
    for entry in entries:
        order, title = entry.law, _ORDER.fullmatch(entry.law.title)
        for act in shelf.named(title[1])[:1] if title and order not in seen else ():
            if order.revision and act.revision and act.revision - order.revision > _MUCH_OLDER:
                message = (
                    f"収録されている{order.title}は{written_day(order.revision)}時点のもので、"
                    f"{act.title}（{day_in_japanese(act)}）より古い内容です。その後に改正されているかもしれません。"
                )
                yield _at("outdated_order", message, entry)
        seen.add(order)


def _evidence(entry: Entry, relation: Relation, words: str) -> Evidence:
    return Evidence(entry, Hop(0, relation.value, words, incoming=True))


def _at(kind: str, message: str, entry: Entry) -> Caution:
    return Caution(kind, message, entry.law, entry.provision.key)


def _name(entry: Entry, main: Entry) -> str:
    return ("" if entry.law == main.law else entry.law.title) + display(entry.provision.key)
