"""An answer as the terminal shows it."""

from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from jobun.assistant.answer import ENGLISH_VERDICTS, SAMPLE_NOTICE, Answer, Status
from jobun.assistant.explanation import Explanation
from jobun.assistant.points import NOTES_LABEL, ROLE_LABELS, UNSURE_POINT, Alternative, Citation, Point
from jobun.plumbing.controls import without_controls
from jobun.statute.citation import display
from jobun.statute.force import force_in_japanese, repeal_label

if TYPE_CHECKING:
    from jobun.index.browsing.search import SearchResult

_OPENINGS = {
    Status.ANSWERED: ("答えにあたる条文の言葉", "bold green"),
    Status.UNSURE: ("確かな答えは見つかりませんでした。近いと思われる条文は次のとおりです。", "bold yellow"),
    Status.NO_ANSWER: ("答えになる条文は見つかりませんでした。言葉を変えてお試しください。", "bold red"),
}
_LINKS = {
    "cites": "参照",
    "applies": "準用",
    "overrides": "特例",
    "rewords": "読替え",
    "fills": "委任",
    "uses_term": "定義",
}
_LONGEST_EVIDENCE = 160


def print_answer(answer: Answer) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for line in _lines(answer):
        console.print(Text(without_controls(line.plain), line.style))


def _lines(answer: Answer) -> list[Text]:
    if answer.greeting:
        return [Text(answer.greeting)]
    lines = [Text(SAMPLE_NOTICE, "reverse")] if answer.sample else []
    if answer.search:
        return lines + _found(answer.search) + _section("注意", [one.message for one in answer.cautions])
    if answer.reading:
        lines.append(Text(f"「{answer.reading}」という質問として読みました。", "dim"))
    opening, style = _OPENINGS[answer.status]
    lines.append(Text(ENGLISH_VERDICTS[answer.status] if answer.english else opening, style))
    for point in answer.shown_points:
        lines += [Text(), Text(f"■ {ROLE_LABELS[point.role]}", "bold")] if len(answer.points) > 1 else []
        lines += _headline(point)
    lines += _offers(answer.offers)
    lines += _section("注意", [f"{one.message} {one.url}" if one.url else one.message for one in answer.shown_cautions])
    lines += [line for point in answer.shown_points for line in _details(point, is_alone=len(answer.points) == 1)]
    others = [f"{_name(one)}  {one.topic}" for one in answer.alternatives if one not in answer.offers]
    lines += _section("ほかの候補", others)
    return lines + (_explanation(answer.explanation, answer.confidence) if answer.explanation else [])


def _found(result: "SearchResult") -> list[Text]:
    lines = [Text(result.summary, "bold green" if result.total else "bold red")]
    for hit in result.hits:
        name = hit.law.title + display(hit.provision) + (f"（{hit.caption}）" if hit.caption else "")
        lines += [Text(), Text(f"  {name}", "cyan"), Text(f"    {hit.snippet.bracketed}")]
    more = f"最初の{len(result.hits)}件です。全件は jobun search の --all で表示できます。" if result.next_page else ""
    return lines + [line for note in (more, result.advice) if note for line in (Text(), Text(note, "dim"))]


def _headline(point: Point) -> list[Text]:
    """The lead, or else the rule. The words may come from several provisions, and each is named."""
    lines = [] if point.is_sure else [Text(f"  {UNSURE_POINT}", "yellow")]
    lines += [Text(f"  {line}", "bold" if point.lead else "") for line in point.headline.split("\n")]
    lines += [Text(f"  — {_source(one)}", "cyan") for one in point.sources]
    return lines + _section(NOTES_LABEL, [note.shown for note in point.notes])


def _offers(offers: tuple[Alternative, ...]) -> list[Text]:
    lines = [
        line
        for one in offers
        for line in (Text(), Text(f"  {_name(one)}  {one.topic}", "cyan"), Text(f"    {one.opening}"))
    ]
    hint = "どれかを答えとして読むには、同じ質問に --provision と条文の名前を付けてください。"
    return [*lines, Text(), Text(hint, "dim")] if offers else []


def _name(other: Alternative) -> str:
    ended = repeal_label(other.law)
    return other.law.title + display(other.provision) + (ended and f"［{ended}］")


def _details(point: Point, *, is_alone: bool) -> list[Text]:
    main, *evidence = point.citations
    rule = [] if point.shows_whole_rule else main.plain_quote.split("\n")
    lines = _section("条文" if is_alone else f"条文 {_source(main)}", rule)
    lines += _section("数字・指示語", [f"{one.words} = {one.meaning}" for one in (*point.numbers, *point.pronouns)])
    lines += _section("例外・除外", [" ".join(words.split("\n")) for words in point.exceptions])
    lines += _section("つながる条文", [line for one in evidence for line in _evidence(one, point.citations)])
    return lines


def _section(title: str, rows: list[str]) -> list[Text]:
    return [Text(), Text(title, "bold"), *(Text(f"  {row}") for row in rows)] if rows else []


def _source(citation: Citation) -> str:
    caption = f"（{citation.caption}）" if citation.caption else ""
    force = force_in_japanese(citation.law, str)
    return f"{citation.law.title}{display(citation.provision)}{caption} {force}".rstrip()


def _evidence(citation: Citation, chain: tuple[Citation, ...]) -> list[str]:
    quote = " ".join(citation.plain_quote.split("\n"))
    link = ""
    if hop := citation.hop:
        arrow = "←" if hop.incoming else "→"
        link = f"{display(chain[hop.citation].provision)} {arrow} {_LINKS[hop.kind]}「{hop.words}」 "
    return [link + _source(citation), f"  {quote[:_LONGEST_EVIDENCE]}{'…' * (len(quote) > _LONGEST_EVIDENCE)}"]


def _explanation(explanation: Explanation, confidence: float) -> list[Text]:
    keywords = [
        f"{term or '—'}" + (f" ({', '.join(others)})" if others else "") for term, others in explanation.keywords
    ]
    candidates = [
        f"{one.score:6.2f}  {one.law.title}{one.provision}  "
        + " ".join(f"{name}={value}" for name, value in one.features)
        for one in explanation.candidates
    ]
    return [
        *_section("Parts", [*(f"{role}: {words}" for role, words in explanation.parts), f"slot: {explanation.slot}"]),
        *_section("Keywords", keywords),
        *_section("Candidates", [*candidates, f"confidence in the first: {confidence:.2f}"]),
    ]
