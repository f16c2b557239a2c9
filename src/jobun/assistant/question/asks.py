"""The several things that one message asks: two questions, or the sides of one scheme."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jobun.assistant.question.follow_ups import subjects
from jobun.index.shelf import Shelf
from jobun.japanese.logic import INTERROGATIVE
from jobun.japanese.terms import sketch

_MOST_ASKS = 4
_SENTENCE = re.compile("[^。?!]+[。?!]*")
_REQUEST = (
    "(?:を|が|も|は|について)?、?(?:まとめて|一通り|ひととおり|詳しく|ざっくり|簡単に|それぞれ|両方|全部)*"
    "(?:教えて|おしえて|知りたい|お願い|おねがい|説明して|ご教示|伺いたい|聞きたい|確認したい)[^。?!]*"
)
_ENDS_IN_REQUEST = re.compile(f"{_REQUEST}[。?!]*$")
_ASKS = re.compile(r"(?:\?|(?:か|かな|かしら|っけ|でしょう|よね)[。!]*)$")
_JOINER = re.compile(
    "^(?:それから|それと|それに|あともう[一ひと]+つ|もう[一ひと]+[つ点]|あと|また、"
    "|ついでに|あわせて|併せて|ちなみに|加えて|さらに|そして|[0-9][.)])[、 ]*"
)
_BETWEEN_ASKS = re.compile(
    "(?<=か)(?<!かどうか)(?<!すか)と?、|(?<=[一-龥ァ-ンーりみ])と、(?=.*(?:教えて|知りたい|お願い))|(?<=のか)と|、(?:あと|それと|それから|また)、?"
)
_AFTER_OPEN_ASK = re.compile("(?<=[でて])、")
_OVERVIEW = re.compile(
    "(?:について|のこと[をが]?|制度を)[^。?をがは]{0,10}を?(?:教えて|おしえて|知りたい|説明)"
    "|(?:どんな|どういう|どのような|どういった)(?:制度|もの|仕組み|しくみ|年金|手当|給付)|仕組み|しくみ|一通り|ひととおり|概要|全体像|あらまし"
)
_ONLY_REQUESTS = re.compile(
    "(?:どっち|どちら|仕組み|しくみ|全体像|概要|ざっくり|一通り|ひととおり|詳しく|具体的に|[をも、])*(?:教えて|知りたい|説明して|お願い).*"
)
_EACH = re.compile("(.{2,14}?)と(.{2,14}?)[をは]、?(?:それぞれ|両方).*")
_SIDE = re.compile(
    "条件|要件|対象|額|いくら|期限|期間|何日|日数|いつ|手続|やり方|仕方|しかた|方法|どうやって|どこ|誰|だれ|人$|どうなる|効果|負担|出し方|もらい方|払い方"
)
_IN_A_LIST = re.compile("、|(?<=[一-龥方ら])[とや](?![はきいし]|も[^ら])")
_LONGEST_SIDE = 16
PENALTY = re.compile("罰|罪|制裁を受け|刑[はにが]|懲役|拘禁|逮捕|捕ま|過料|刑務所に入れ|前科|ペナルティ")


@dataclass(frozen=True, slots=True)
class Ask:
    words: str
    """As they stand in the message."""
    whole: str
    """With the subject or the story that they leave out."""
    has_subject: bool


def asks_in(text: str, shelf: Shelf) -> list[Ask]:
    """Empty for a message that asks one thing."""
    story, found = "", list[str]()
    for sentence in (_JOINER.sub("", one) for one in _SENTENCE.findall(text)):
        if _ASKS.search(sentence) or _ENDS_IN_REQUEST.search(sentence) or (found and _listed_sides(sentence)):
            found += [
                one
                for one in _parted(sentence)
                if (sketch(one) or INTERROGATIVE.search(one)) and not _ONLY_REQUESTS.fullmatch(one)
            ]
        elif not found:
            story += sentence
    if len(found) < 2:
        return []
    first, *others = found
    subject = "、".join(dict.fromkeys(subjects(story + first, shelf)))
    later = [
        Ask(
            one,
            f"{subject}について、{one}" if subject else story + one,
            any(not _SIDE.search(noun) for noun in subjects(one, shelf)),
        )
        for one in others
    ]
    # 〜とはどんな制度？条件と金額は？ spells out what its first sentence asks.
    is_spelt_out = len(later) > 1 and asks_overview(first) and re.search("条件|要件", others[0])
    return (later if is_spelt_out else [Ask(first, story + first, True), *later])[:_MOST_ASKS]


def asks_overview(text: str) -> bool:
    """Whether it asks to be told about a scheme as a whole."""
    found = _OVERVIEW.search(text)
    return found is not None and not _SIDE.search(text[max(0, found.start() - 5) : found.start()])


def _parted(sentence: str) -> Iterator[str]:
    if sides := _listed_sides(sentence):
        yield from (side + ("?" if INTERROGATIVE.search(side) else "は?") for side in sides)
        return
    if each := _EACH.fullmatch(sentence):
        yield from (f"{one}は?" for one in each.groups())
        return
    for clause in _BETWEEN_ASKS.split(sentence) if _has_two(sentence) else [sentence]:
        before, *after = _AFTER_OPEN_ASK.split(clause, 1)
        is_two = (
            after
            and INTERROGATIVE.search(before)
            and (INTERROGATIVE.search(after[0]) or _ASKS.search(after[0]))
            and not before.endswith("って")
        )
        yield from (before, *after) if is_two else [clause]


def _has_two(sentence: str) -> bool:
    """Not a choice: 払うのか、払わなくていいのか."""
    return "それとも" not in sentence and not re.search("(?:どちら|どっち)(?!も)", sentence)


def _listed_sides(sentence: str) -> list[str]:
    """条件、金額、請求のしかたを教えて. The first may have the scheme's name in front."""
    lead, about, rest = _ENDS_IN_REQUEST.sub("", sentence).rstrip("。?!").rpartition("について、")
    first, *others = _IN_A_LIST.split(rest)
    others = list(filter(None, others))
    are_sides = all(_SIDE.search(one) and len(one) <= _LONGEST_SIDE for one in others)
    is_list = others and are_sides and _SIDE.search(first[-8:]) and not _ASKS.search(sentence.removesuffix("か。"))
    return [lead + about + first, *others] if is_list else []
