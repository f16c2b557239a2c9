"""What a chat bot says, in Japanese and free of any markup."""

import logging
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jobun.assistant.answer import ENGLISH_VERDICTS, SAMPLE_NOTICE, Answer, Status
from jobun.assistant.assistant import Assistant
from jobun.assistant.points import NOTES_LABEL, ROLE_LABELS, UNSURE_POINT, Citation, Hop, Point
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.errors import InputError, LibraryError
from jobun.index.browsing.search import SearchResult
from jobun.japanese.spelling import tidied
from jobun.statute.citation import display
from jobun.statute.force import day_in_japanese, repeal_label
from jobun.statute.model import LawInfo

NOT_ADVICE = (
    "法令の条文をそのまま示すもので、法律上の助言ではありません。個別の事情は、担当の窓口や専門家にご確認ください。"
)
CUT_SHORT = "…（長いため、以下を省略しました。続きは条文でご確認ください）"

_CALLS_FOR_HELP = frozenset({"", "help", "ヘルプ", "使い方", "つかいかた"})
_MOST_QUOTED = 5
_MOST_HITS = 10
_MOST_LAWS_NAMED = 5
_LONGEST_EVIDENCE = 400
_OUTGOING = {
    "applies": "{earlier}が準用している条文",
    "overrides": "{earlier}が特例を定めている、もとの条文",
    "rewords": "{earlier}が読み替えている条文",
    "fills": "{earlier}のもとになる条文",
    "uses_term": "「{words}」の意味を定めた条文",
}
_INCOMING = {
    "applies": "{earlier}を準用する条文",
    "overrides": "{earlier}に優先する条文",
    "rewords": "{earlier}を読み替える条文",
    "fills": "{earlier}の細目を定めた条文",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Section:
    label: str
    """Our own words; never a user's or a statute's."""
    text: str
    quoted: bool = False
    """True where the text is the statute's."""
    source: str = ""
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    """It has a bounded number of sections, so cutting each bounds the whole."""

    title: str
    sections: tuple[Section, ...]
    footer: str = ""

    def cut_to(self, longest: int) -> "Reply":
        sections = (replace(one, text=_cut(one.text, longest), source=one.source[:longest]) for one in self.sections)
        return replace(self, sections=tuple(sections))


@dataclass(frozen=True, slots=True)
class Responder:
    assistant: Assistant
    contact: str = ""
    """Whom to ask when the bot cannot help."""

    def reply(self, question: str, history: Sequence[str] = ()) -> Reply:
        """Never raises: whoever asked is told what went wrong."""
        if len(question) > LONGEST_QUESTION:
            return _apology("質問が長すぎます", f"{LONGEST_QUESTION:,}文字以内にして、もう一度お試しください。")
        earlier = [one for one in history if len(one) <= LONGEST_QUESTION and not _calls_for_help(one)]
        try:
            if _calls_for_help(question):
                return _help(self.assistant.shelf().laws())
            return reply_of(self.assistant.ask(question, history=earlier[-LONGEST_HISTORY:]), self.contact)
        except InputError:
            return _apology("質問を読み取れませんでした", "法令名や条文の番号を確かめて、もう一度お試しください。")
        except LibraryError as error:
            log.error("%s", error)
        except Exception as error:
            log_failure(error)
        return _apology("ただいまお答えできません", "しばらくしてから、もう一度お試しください。")


def log_failure(error: Exception) -> None:
    """Without the error's message, which may quote the question."""
    log.error("%s in a bot\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def reply_of(answer: Answer, contact: str = "") -> Reply:
    if answer.greeting:
        return Reply(answer.greeting, ())
    if answer.search:
        found = (section for section in _found(answer, answer.search) if section.text)
        return Reply("🔍 語句で条文を探しました", tuple(found), NOT_ADVICE)
    titles = {
        Status.ANSWERED: "📖 条文には、こう書かれています",
        Status.UNSURE: "🤔 確かな答えは見つかりませんでした",
        Status.NO_ANSWER: "🔍 答えになる条文は見つかりませんでした",
    }
    sections = (section for section in _sections(answer, contact) if section.text)
    return Reply((ENGLISH_VERDICTS if answer.english else titles)[answer.status], tuple(sections), NOT_ADVICE)


def _found(answer: Answer, result: SearchResult) -> Iterator[Section]:
    yield Section("", SAMPLE_NOTICE if answer.sample else "")
    yield Section("", result.summary + result.advice)
    for hit in result.hits[:_MOST_HITS]:
        yield Section("", hit.snippet.bracketed, True, _name(hit.law, hit.provision, hit.caption), hit.url)
    yield Section("ご注意", _bullets([one.message for one in answer.cautions]))
    if result.total > _MOST_HITS:
        most = sorted(result.laws, key=lambda one: -one.count)[:_MOST_LAWS_NAMED]
        yield Section("件数の多い法令", _bullets([f"{one.law.title}　{one.count:,}件" for one in most if most[1:]]))
        yield Section("", f"最初の{_MOST_HITS}件を示しました。法令名を添えるか、語句を長くすると絞り込めます。")


def _sections(answer: Answer, contact: str) -> Iterator[Section]:
    if answer.sample or any(citation.law.sample for citation in answer.citations):
        yield Section("", SAMPLE_NOTICE)
    yield Section("前の質問の続きとして、こう受け取りました", answer.reading or "")
    for point in answer.shown_points:
        yield from _quotation(point, is_first=point is answer.points[0], is_alone=len(answer.points) == 1)
    for number, offer in enumerate(answer.offers):
        label = "" if number else "近いと思われる条文（ご質問とは別のことを定めているかもしれません）"
        source = _name(offer.law, offer.provision) + (f"　話題：{offer.topic}" if offer.topic else "")
        yield Section(label, offer.opening, True, source)
    cautions = [
        one.message + (f"（{_name(one.law, one.provision)}）" if one.law else "") for one in answer.shown_cautions
    ]
    yield Section("ご注意", _bullets(cautions))
    for point in answer.shown_points[:1]:
        yield from _chain(point.citations, _MOST_QUOTED if len(answer.points) == 1 else 1)
    others = [
        _name(other.law, other.provision, other.caption)
        + (f"［{repeal_label(other.law)}］" if other.law.repeal else "")
        for other in answer.alternatives
        if other not in answer.offers
    ]
    yield Section("ほかに関係しそうな条文", _bullets(others))
    if answer.status is not Status.ANSWERED:
        tips = [
            *(f"「{_name(one.law, one.provision)}」のように送ると、その条文を示します。" for one in answer.offers[:1]),
            "制度や手続の名前を入れて、一つずつ質問してみてください。",
            f"お問い合わせ先：{contact}" if contact else "お急ぎのときは、担当の窓口にお問い合わせください。",
        ]
        yield Section("次にできること", _bullets(tips))


def _quotation(point: Point, *, is_first: bool, is_alone: bool) -> Iterator[Section]:
    main = point.main
    label = ("条文" if is_alone else ROLE_LABELS[point.role]) + ("" if point.is_sure else f"（{UNSURE_POINT}）")
    source = "、".join(map(_source, point.sources))
    yield Section(label, point.headline or main.plain_quote, True, source, main.url)
    if is_first and point.lead and point.lead != point.answer:
        yield Section("前後を含めると", point.answer, quoted=True)
    yield Section(NOTES_LABEL, _bullets([note.shown for note in point.notes]))
    glosses = [f"{gloss.words}＝{gloss.meaning}" for gloss in point.numbers]
    glosses += [f"「{gloss.words}」＝{gloss.meaning}" for gloss in point.pronouns]
    yield Section("読み方の補足", "　".join(glosses) if is_first else "")
    yield Section("例外", "\n".join(point.exceptions), quoted=True)


def _chain(citations: Sequence[Citation], most: int) -> Iterator[Section]:
    linked = [(citation, citation.hop) for citation in citations if citation.hop]
    for number, (citation, hop) in enumerate(linked[:most]):
        source = f"{_relation(hop, citations[hop.citation])}：{_source(citation)}"
        label = "" if number else "あわせて読む条文"
        yield Section(label, _cut(citation.plain_quote, _LONGEST_EVIDENCE), True, source, citation.url)
    rest = [_name(citation.law, citation.provision) for citation, _ in linked[most:]]
    yield Section("このほかにつながる条文", _bullets(rest))


def _relation(hop: Hop, earlier: Citation) -> str:
    if hop.incoming:
        wording = _INCOMING.get(hop.kind, "{earlier}を引用する条文")
    else:
        wording = _OUTGOING.get(hop.kind, "{earlier}の「{words}」が指す条文")
    return wording.format(earlier=display(earlier.provision), words=hop.words)


def _source(citation: Citation) -> str:
    day = day_in_japanese(citation.law)
    revision = f"{day}の版" if day else "版の日付は不明"
    return f"{_name(citation.law, citation.provision, citation.caption)}［{revision}］"


def _name(law: LawInfo, provision: str | None, caption: str = "") -> str:
    return f"{law.title} {display(provision or '')}".rstrip() + (f"（{caption}）" if caption else "")


def _help(laws: Sequence[LawInfo]) -> Reply:
    names = [law.title for law in laws[:_MOST_LAWS_NAMED]]
    names += [f"ほか{len(laws) - len(names):,}件"] * (len(laws) > len(names))
    sections = (
        Section("", SAMPLE_NOTICE if any(law.sample for law in laws) else ""),
        Section("", "知りたいことを、ふだんの言葉で質問してください。答えにあたる条文を探して、出典とともに示します。"),
        Section("調べられる法令", _bullets(names)),
    )
    return Reply("💡 使い方", tuple(section for section in sections if section.text), NOT_ADVICE)


def _calls_for_help(text: str) -> bool:
    return tidied(text).lower().strip("?!。 ") in _CALLS_FOR_HELP


def _apology(title: str, advice: str) -> Reply:
    return Reply(f"⚠️ {title}", (Section("", advice),))


def _bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"・{line}" for line in lines)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - len(CUT_SHORT)] + CUT_SHORT
