"""Questions that ask where a phrase stands: 民法で「善意の第三者」を含む条文をすべて."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.errors import InputError
from jobun.index.shelf import Shelf
from jobun.statute.model import LawInfo

if TYPE_CHECKING:
    from jobun.index.browsing.search import Filters, Phrases

_QUOTED = '「[^「」]+」|『[^『』]+』|"[^"]+"|“[^“”]+”'
_EITHER = "または|又は|もしくは|若しくは|あるいは|か|や|or"
_PHRASES = f"(?P<quoted>(?:{_QUOTED})(?:(?:{_EITHER}|と|および|及び|かつ|and|[、,・ ])*(?:{_QUOTED}))*)"
_ALL = "すべて|全て|全部|一覧|列挙|リスト|網羅|漏れなく|もれなく|残らず|いくつ|何件|何個|何[かヶカ箇]所|検索"
_NAMING = "(?:という|との|って|の)(?:語句?|言葉|ことば|文言|用語|単語|表現|文字列?|フレーズ|キーワード|記載|記述)"
_HOLDING = (
    "(?:を|が|の|と|も|は)?(?:両方|どちらも|ともに)?"
    "(?:含む|含んだ|含んでいる|含まれる|ある|出てくる|でてくる|出て来る|出る|現れる|入った|使った|使う|用いる|用いた"
    "|(?:登場|出現)する|(?:使|用いら|書か|記載さ)わ?れ[るた]"
    "|(?:含まれ|出|入っ|使っ|使われ|用い|用いられ|書かれ|記載され|登場し|載っ)てい?る|書いてある)"
)
_PLACES = "条文|条項|規定|条|項|箇所|個所|ところ|場所|法令|法律|(?<=[るむだた])の"
_REQUEST = (
    f"(?:{_ALL}|[をはがのでに、 ]|アップ|教えて|見せて|示して|挙げて|あげて|探して|さがして|調べて|出して"
    "|表示|抽出|して|せよ|知りたい|見たい|探したい|したい|ください|下さい|ほしい|欲しい|くれ|ますか?|もらえ"
    "|いただけ|お願いします|どこ|どれ|何条|ですか?|あり|ある|[?？。!！])*"
)
_WITHIN = "(?:の中で|の中から|のなかで|のうち|において|における|では?|から|には?|の)[、 ]*"
_OPENING = f'(?:(?P<before>[^「『"“]{{2,80}}?|「[^「」]+」){_WITHIN})?'
_LISTING = f"(?:(?:すべて|全て|全部)の|全)?(?:(?P<after>[^、。を]{{2,80}}?)の)??(?:{_PLACES}){_REQUEST}"
_CLOSING = _HOLDING + _LISTING
_ANY = "(?P<any>の(?:いずれか|どちらか|どれか))?(?:の両方)?"
_BUT = (
    "[をがはも](?:含み|含んで|含んでいて|含むが|含まれ|含まれていて|あり|あって)[、 ]*(?:かつ[、 ]*)?"
    f"(?P<but>(?:{_QUOTED})(?:(?:{_EITHER}|[もと、,・ ])*(?:{_QUOTED}))*)(?:{_NAMING})?"
    "[をがはも](?:含まない|含んでいない|含まれない|含まれていない|ない|除く)"
)
_QUOTING = (
    f"{_OPENING}{_PHRASES}(?:{_NAMING})?{_ANY}(?:{_BUT}|{_HOLDING}){_LISTING}",
    f"{_OPENING}{_PHRASES}(?:{_NAMING})?[をで](?:全文|条文を?)?検索{_REQUEST}",
    f"{_OPENING}{_PHRASES}{_NAMING}[はが](?:どこ|どの条文|何条)[にで](?:出てき|使われてい|あり)ますか[?？。]?",
    "(?:please )?(?:(?:list|find|show|search)(?: me| for)? )?(?:all|every|which|what)(?: the)? "
    "(?:provision|article|paragraph)s? (?:(?:in|of) (?P<before>[^ ]+) )?(?:that |which )?"
    f"(?:contain|include|use|mention|with)(?:s|ing)? (?:the (?:phrase|word|term)s? )?{_PHRASES}"
    "(?: in (?P<after>[^ ?.]+))?[?.]?",
)
_TITLE = "[^、。]{1,80}?(?<![方手用違適合不立])(?:法律?|令|規則|条例|規程)"
_BARE = (
    f"(?:(?P<before>{_TITLE})(?!の[^中なう]){_WITHIN})?"
    f"(?P<bare>[^、。「」 ]{{1,40}}?)(?P<named>{_NAMING})?(?=[をがの]){_CLOSING}"
)
# 罰則がある条文 and 賞与を含む規定 are about what provisions say, not about their words.
_OF_WORDS = f"(?:出て|でて|現れ|登場|出現|使われ|用いられ).*(?:{_ALL})|含.*条文.*(?:{_ALL})|含.*(?:{_ALL})の条文"
_ANYWHERE = re.compile("(?:すべての|全ての|全)?(?:法令|法律|条文)(?:全体)?")
_PARTS = re.compile("(.*?)の?(本則|附則)?")


def phrases_asked(question: str, shelf: Shelf, chosen: Sequence[LawInfo] = ()) -> "tuple[Phrases, Filters] | None":
    """None for any other question, and where it names a law that the shelf lacks, which answering then says."""
    found = _form_of(question.strip()) if len(question) <= LONGEST_QUESTION else None
    if not found:
        return None
    from jobun.index.browsing.search import Filters

    parts = found.groupdict()
    where = _PARTS.fullmatch((parts.get("before") or parts.get("after") or "").strip("「」"))
    name, part = where.groups() if where else ("?", None)
    named = shelf.named(name)
    if name and not named and not _ANYWHERE.fullmatch(name):
        return None
    try:
        return _phrases(parts), Filters.named(chosen or named, part=part)
    except InputError:
        return None


def _form_of(question: str) -> re.Match[str] | None:
    """The patterns are compiled only for a question with a sign of being one of these."""
    if not re.search(f'[「『"“]|{_NAMING}|{_ALL}', question):
        return None
    if found := next(filter(None, (re.fullmatch(form, question, re.IGNORECASE) for form in _QUOTING)), None):
        return found
    found = re.fullmatch(_BARE, question)
    return found if found and (found["named"] or re.search(_OF_WORDS, question[found.end("bare") :])) else None


def _phrases(parts: dict[str, str | None]) -> "Phrases":
    from jobun.index.browsing.search import Phrases

    if not (quoted := parts.get("quoted")):
        return Phrases.of(parts["bare"] or "")
    wanted = [one[1:-1] for one in re.findall(_QUOTED, quoted)]
    joiners = [one.replace("かつ", "と") for one in re.split(_QUOTED, quoted)[1:-1]]
    # A bare comma is read as the next word that joins: 「A」、「B」又は「C」.
    groups, is_either = [[wanted.pop()]], bool(parts.get("any"))
    for phrase, joiner in zip(reversed(wanted), reversed(joiners), strict=True):
        if joiner.strip("、,・ ") and not parts.get("any"):
            is_either = bool(re.search(_EITHER, joiner, re.IGNORECASE))
        groups[:1] = [[phrase, *groups[0]]] if is_either else [[phrase], groups[0]]
    excluded = tuple(one[1:-1] for one in re.findall(_QUOTED, parts.get("but") or ""))
    return Phrases(tuple(map(tuple, groups)), excluded)
