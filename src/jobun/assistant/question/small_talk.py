"""Greetings and thanks, which are no questions and no part of a conversation's subject."""

import re
from enum import StrEnum


class SmallTalk(StrEnum):
    GREETING = "greeting"
    THANKS = "thanks"


_GREETING = (
    "こん(?:にち|ばん)[はわ]|おはよう?|はじめまして|初めまして|もしもし|す[みい]ません|お世話にな[りっ]て?(?:おり|い)?ます"
    "|(?:よろしく|宜しく)(?:お願い|おねがい)?(?:いた|致)?(?:します)?|お?疲れ(?:様|さま)|hello|hi|hey|good(?:morning|afternoon|evening)"
)
_THANKS = (
    "あり(?:がと|難)う?|有難う|どうも|助かり?(?:ました|った|ます)|(?:よく)?[わ分]か(?:りました|った)|了解|承知|なるほど|そうなんです[ねか]"
    "|さようなら|失礼します|サンキュー|thanks?(?:you)?(?:verymuch|alot)?|ok(?:ay)?|(?:good)?bye"
)
_POLITE = "ござい(?:ます|ました)|です|でした|(?:いた)?しました|本当に|とても|はい|[ねよーっ]"
_ALL = re.compile(f"(?:{_GREETING}|{_THANKS}|{_POLITE})+")
_LONGEST = 40


def small_talk(text: str) -> SmallTalk | None:
    """None where the text says anything more."""
    plain = re.sub(r"[\W_]", "", text.lower())
    if len(plain) > _LONGEST or not _ALL.fullmatch(plain):
        return None
    return (
        SmallTalk.THANKS if re.search(_THANKS, plain) else SmallTalk.GREETING if re.search(_GREETING, plain) else None
    )
