"""Our own words that quote no provision: greetings, and the cautions in English."""

from dataclasses import replace

from jobun.assistant.points import Caution
from jobun.assistant.question.small_talk import SmallTalk
from jobun.statute.force import day_in_english

_GREETINGS = {
    SmallTalk.GREETING: (
        "こんにちは。法令について知りたいことを、ふだんの言葉でどうぞ。",
        "Hello. Ask about Japanese law in your own words.",
    ),
    SmallTalk.THANKS: (
        "こちらこそ、ありがとうございます。ほかにも知りたいことがあれば、続けてどうぞ。",
        "You are welcome. Ask again whenever you like.",
    ),
}
_ENGLISH = {
    "exception_applies": "An exception in {place} seems to speak of your very case. Check whether it applies.",
    "not_listed": "{place} lists the cases that it covers, and yours does not seem to be among them.",
    "for_the_time_being": "For the time being, {place} prevails over the original wording.",
    "base_amount": "The amount in {place} is a base figure, which is revised every year. This year's may differ.",
    "delegated": "Part of the answer is left to an order or by-law. See {place}.",
    "overridden": "{place} makes an exception to this provision, or rewords it. Read it too.",
    "exception": "{place} has a proviso or an exclusion, which may change the result.",
    "conditions": "The provision has conditions beyond the words quoted. Read all of it.",
    "partial_list": "Only part of a list is quoted. Read the provision for the rest.",
    "transitional": "This is a transitional provision, which may cover only some people or some years.",
    "coming_change": (
        "This provision differs in a later revision that the library holds ({day}). "
        "Revisions between may be missing, so the change may come earlier."
    ),
    "omitted": "{place} has a figure, formula or form that is not shown. The mark ending in 省略］ is ours, not law.",
    "unplaced_cells": "The cells of the table in {place} may stand in the wrong columns. Check the original.",
    "outdated_order": "The text of {place} here is of {day}, older than its Act. It may have been amended since.",
    "busy": "The server is busy, so a simpler search was used. A later try may find a better provision.",
    "silence": "Silence here does not mean no. Another provision or law may settle the matter.",
    "not_in_library": "The library does not hold {name}.",
    "law_not_added": "The answer may be in {name}, which the library does not hold. To add it: jobun add {name}",
}
BUSY = Caution(
    "busy", "混み合っているため、簡易な方法で調べました。時間をおくと、より適切な条文が見つかることがあります。"
)
ONLY_JAPANESE_IS_LAW = Caution(
    "japanese_text", "The Japanese text is the law, and is quoted as it stands. Jobun does not translate it."
)


def greeting(kind: SmallTalk, *, english: bool) -> str:
    return _GREETINGS[kind][english]


def in_english(caution: Caution) -> Caution:
    """A caution on the library names what is missing between 「 and 」."""
    law, name = caution.law, caution.message.partition("「")[2].partition("」")[0]
    place = f"{law.title} {caution.provision}" if law else ""
    day = law and day_in_english(law)
    return replace(caution, message=_ENGLISH[caution.kind].format(place=place, day=day, name=name))
