"""What every template may use, and the Japanese names of things."""

from datetime import date

from flask import Flask

from jobun.assistant.answer import NOTES_LABEL, ROLE_LABELS, SAMPLE_NOTICE, UNSURE_POINT
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.web.addresses import address, anchors, dated_url
from jobun.assistant.web.markup import MarkedText, unbroken
from jobun.assistant.web.service import Service
from jobun.errors import LibraryError
from jobun.index.browsing.rereading import text_notices
from jobun.index.model import Entry
from jobun.japanese.periods import ERAS
from jobun.statute import force
from jobun.statute.citation import display
from jobun.statute.links import egov_url
from jobun.statute.model import LawInfo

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

    app.jinja_env.filters.update(cite=display, day=japanese_date, unbroken=unbroken, with_citation=with_citation)
    app.jinja_env.globals.update(
        site=service.settings,
        is_sample=is_sample,
        address=address,
        dated_url=dated_url,
        egov_url=egov_url,
        force=force,
        japanese_date=japanese_date,
        text_notices=text_notices,
        linked=lambda entry: MarkedText(entry.provision, anchors(entry)),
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


def with_citation(entry: Entry) -> tuple[str, str]:
    """What the copy button copies: the whole paragraph, so that no exception is left behind, and its address."""
    source = f"出典：{entry.law.title} {display(entry.provision.key)}　{revision_note(entry.law)}"
    text = "\n".join([entry.provision.text, source, *([SAMPLE_NOTICE] if entry.law.sample else [])])
    return text, address(entry.law, entry.provision.key)
