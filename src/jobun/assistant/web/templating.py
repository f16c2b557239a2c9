"""What every template may use, and the Japanese names of things."""

from collections.abc import Sequence
from datetime import date
from itertools import chain

from flask import Flask, request

from jobun.assistant.answer import SAMPLE_NOTICE
from jobun.assistant.points import NOTES_LABEL, ROLE_LABELS, UNSURE_POINT
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.web.addresses import (
    address,
    anchors,
    chosen_day,
    dated_url,
    fields_but,
    here,
    kept_day,
    own_path,
    shown_day,
)
from jobun.assistant.web.markup import MarkedText, unbroken
from jobun.assistant.web.outline import heading_of
from jobun.assistant.web.service import Service
from jobun.assistant.web.side_by_side import side_by_side
from jobun.errors import LibraryError
from jobun.index.browsing.rereading import text_notices
from jobun.index.browsing.search import MOST_PHRASES
from jobun.index.browsing.search.snippets import merged
from jobun.index.model import Entry
from jobun.index.storage.places import anchor_of
from jobun.japanese.folding import folded, occurrences
from jobun.japanese.periods import ERAS
from jobun.japanese.span import Span
from jobun.statute import force
from jobun.statute.citation import display
from jobun.statute.links import egov_url
from jobun.statute.model import LawInfo

_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
# An era starts in mid-year.
_ERA_STARTS = {
    "令和": date(2019, 5, 1),
    "平成": date(1989, 1, 8),
    "昭和": date(1926, 12, 25),
    "大正": date(1912, 7, 30),
    "明治": date.min,
}


def install(app: Flask, service: Service) -> None:
    def is_sample() -> bool:
        try:
            return any(law.sample for law in service.shelf().laws()[:1])
        except LibraryError:  # the page that says so must still render
            return False

    app.jinja_env.filters.update(cite=display, printed_number=printed_number, day=japanese_date, unbroken=unbroken)
    app.jinja_env.filters["whole_with_citation"] = lambda entry: with_citation([entry], entry.provision.key)
    app.jinja_env.globals.update(
        anchor_of=anchor_of,
        site=service.settings,
        is_sample=is_sample,
        address=address,
        dated_url=dated_url,
        own_path=own_path,
        here=here,
        fields_but=fields_but,
        chosen_day=chosen_day,
        shown_day=shown_day,
        kept_day=kept_day,
        heading_of=heading_of,
        sought=sought,
        side_by_side=side_by_side,
        with_citation=with_citation,
        egov_url=egov_url,
        force=force,
        japanese_date=japanese_date,
        text_notices=text_notices,
        linked=lambda entry, focus=(): MarkedText(entry.provision, anchors(entry), focus=focus),
        NOTES_LABEL=NOTES_LABEL,
        ROLE_LABELS=ROLE_LABELS,
        UNSURE_POINT=UNSURE_POINT,
        revision_note=revision_note,
        SAMPLE_NOTICE=SAMPLE_NOTICE,
        LONGEST_QUESTION=LONGEST_QUESTION,
        LONGEST_HISTORY=LONGEST_HISTORY,
    )


def japanese_date(day: date) -> str:
    """2025年（令和7年）4月1日"""
    era = next(era for era, start in _ERA_STARTS.items() if day >= start)
    year = day.year - ERAS[era]
    return f"{day.year}年（{era}{'元' if year == 1 else year}年）{day.month}月{day.day}日"


def revision_note(law: LawInfo) -> str:
    if law.sample:
        return "動作確認用の架空の条文"
    day, ended = force.day_in_japanese(law, japanese_date), force.repeal_label(law)
    return (f"{day}の条文" if day else "いつの時点のものか不明な条文") + (ended and f"（{ended}）")


def sought(entry: Entry) -> list[Span]:
    """Where the phrases stand that a search's link asks to have marked."""
    phrases = [folded(phrase) for phrase in request.args.getlist("mark")[:MOST_PHRASES] if phrase]
    return merged(chain(*occurrences(entry.provision.text, phrases))) if phrases else []


def printed_number(number: int) -> str:
    """What a law prints before a paragraph; nothing before the first."""
    return f"{number}　".translate(_WIDE_DIGITS) if number > 1 else ""


def with_citation(entries: Sequence[Entry], key: str) -> tuple[str, str]:
    """What a copy button copies, and its address: all of an article's paragraphs, one paragraph, or one item."""
    law, first = entries[0].law, entries[0].provision
    if len(entries) > 1:
        words = "\n".join(printed_number(one.provision.number) + one.provision.text for one in entries)
    else:
        words = first.span_of(key).of(first.text)
    name, caption = heading_of(key, first.caption if key == first.article_key else "")
    source = f"出典：{law.title} {name}{caption and f'（{caption}）'}　{revision_note(law)}"
    return "\n".join([words, source, *([SAMPLE_NOTICE] if law.sample else [])]), address(law, key)
