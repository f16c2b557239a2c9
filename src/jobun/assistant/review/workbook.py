"""A review as an Excel workbook, with a column for the reader's own notes."""

import io
from collections.abc import Iterable, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from jobun.assistant.review import wording
from jobun.assistant.review.model import Comparison, Outcome, Pair, Requirement, Review
from jobun.plumbing.controls import without_controls

_FIGURES = {
    "区分": 13,
    "事項": 22,
    "条項": 22,
    "規程の数値": 12,
    "法令の数値": 14,
    "説明": 40,
    "規程の文言": 45,
    "法令": 24,
    "法令の文言": 60,
    "確認メモ": 24,
}
_REQUIRED = {"事項": 26, "記載の要否": 17, "結果": 40, "条項": 24, "法令": 24, "法令の文言": 60, "確認メモ": 24}
_PAIRS = {"条項": 24, "規程の文言": 60, "対応づけ": 18, "法令": 26, "法令の文言": 70, "印の数": 9}


def review_workbook(review: Review) -> bytes:
    book = Workbook()
    book.remove(book.active)
    about = [
        ("ご注意", wording.CAVEAT),
        ("規程", "、".join(one.title for one in review.rules)),
        ("照合先", "\n".join(map(wording.dated, review.laws))),
        ("基準日", review.day.isoformat()),
        ("結果", wording.summary(review)),
        *(("補足", note) for note in review.notes),
    ]
    required = sorted(review.requirements, key=lambda one: one not in review.lacking)
    _sheet(book, "概要", {"項目": 12, "内容": 100}, about)
    _sheet(book, "確認する数値", _FIGURES, map(_figure, review.marks))
    _sheet(book, "記載事項", _REQUIRED, map(_requirement, required))
    _sheet(book, "比較できなかった数値", _FIGURES, map(_figure, review.comparisons(Outcome.UNCOMPARED)))
    _sheet(book, "印のない数値", _FIGURES, map(_figure, review.comparisons(Outcome.UNMARKED)))
    _sheet(book, "条項と法令の対応", _PAIRS, map(_pair, review.pairs))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _sheet(book: Workbook, title: str, widths: dict[str, int], rows: Iterable[Sequence[str | int]]) -> None:
    sheet = book.create_sheet(title)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate((list(widths), *rows), 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, without_controls(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if cell.data_type in "fe":  # a clause that starts with = is no formula
                cell.data_type = "s"
    for column, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.cell(1, column).font, sheet.cell(1, column).fill = Font(bold=True), PatternFill("solid", "E4E8EC")
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions


def _figure(one: Comparison) -> list[str]:
    return [
        wording.OUTCOMES[one.outcome],
        one.matter,
        wording.cited(one.rule),
        one.rule.words,
        "＋".join(passage.words for passage in one.statute if passage.words),
        one.note,
        one.rule.text,
        "\n".join(map(wording.cited, one.statute)),
        "\n".join(passage.text for passage in one.statute),
    ]


def _requirement(one: Requirement) -> list[str]:
    clause = wording.cited(one.clause) if one.clause else ""
    return [one.matter, wording.duty(one), wording.presence(one), clause, wording.cited(one.statute), one.statute.text]


def _pair(pair: Pair) -> list[str | int]:
    return [
        wording.cited(pair.clause),
        pair.clause.text,
        "文言の類似" if pair.by_wording else "同じ事項" if pair.provisions else "見つからず",
        "\n".join(map(wording.cited, pair.provisions)),
        "\n".join(one.text for one in pair.provisions),
        len(pair.marks),
    ]
