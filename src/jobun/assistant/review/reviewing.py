"""The review itself: each article's figures by what is known of them, and the rest by likeness."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from jobun.assistant.review.breaks import breaks
from jobun.assistant.review.checkups import checkups
from jobun.assistant.review.comparing import by_matter, denials
from jobun.assistant.review.days_off import days_off
from jobun.assistant.review.leave import LEAVE, annual_leave
from jobun.assistant.review.likeness import Likeness
from jobun.assistant.review.matters import knowledge
from jobun.assistant.review.mentions import Clause, Mention
from jobun.assistant.review.model import Comparison, Outcome, Pair, Passage, Review
from jobun.assistant.review.premiums import premiums
from jobun.assistant.review.required import requirements
from jobun.assistant.review.statutes import Statute, Statutes
from jobun.assistant.review.totals import totals
from jobun.assistant.review.wording import cited
from jobun.japanese.span import Span
from jobun.statute.model import MAIN, Law, shared_captions

_SCHEDULES = (annual_leave, premiums, breaks, days_off, checkups, totals)
_NO_FIGURE = "対応する法令の数値を見つけられませんでした。"
_MOST_NAMED = 5
_FEWEST_IN_TABLE = 4


class Reviewer:
    """Holds the laws ready, for any number of rules."""

    def __init__(self, statutes: Sequence[Statute], day: date) -> None:
        self.statutes, self._day = Statutes(statutes), day
        self._likeness = Likeness(self.statutes)

    def review(self, rules: Sequence[Law], notes: Sequence[str] = ()) -> Review:
        clauses = [
            Clause(law.info, one, caption)
            for law in rules
            for one, caption in zip(law.provisions, shared_captions(law.provisions), strict=True)
            if one.text and not one.deleted
        ]
        articles = groupby(clauses, lambda one: (one.law, one.provision.article_key))
        pairs = [pair for _, article in articles for pair in self._pairs(list(article))]
        required, passed = requirements(clauses, self.statutes)
        if not required:
            others = "、".join(passed[:_MOST_NAMED])
            why = f"照合先が記載事項を定めているのは{others}などで、規程の題名がこれに当たりません。" if passed else ""
            notes = [*notes, f"必要な記載事項は確認していません。{why or '照合先に記載事項の一覧が見つかりません。'}"]
        return Review(
            self._day,
            tuple(law.info for law in rules),
            tuple(one.info for one in self.statutes.all),
            tuple(pairs),
            tuple(required),
            (*notes, *_unread_leave(clauses, pairs), *self._absent(pairs), *self._not_in_force()),
        )

    def _pairs(self, article: Sequence[Clause]) -> Iterator[Pair]:
        scheduled = [one for schedule in _SCHEDULES for one in schedule(article, self.statutes)]
        for clause in article:
            found = _one_for_each([one for one in scheduled if one.rule.provision is clause.provision])
            rest = [one for one in clause.mentions if not _is_among(one, found)]
            found += [*filter(None, (by_matter(one, self.statutes) for one in rest)), *denials(clause, self.statutes)]
            found = [self._with_its_act(one) if one.outcome is Outcome.SHORT else one for one in found]
            known = [*(passage for one in found for passage in one.statute), *self._on_its_topic(clause, found)]
            guessed = self._by_likeness(clause, [one for one in rest if not _is_among(one, found) and not one.is_basis])
            paired = known or [passage for one in guessed for passage in one.statute] or self._alike(clause)
            provisions = dict.fromkeys((one.law, one.provision) for one in paired)
            yield Pair(
                clause.passage(),
                tuple(Passage(law, one, Span(0, len(one.text))) for law, one in provisions),
                bool(paired and not known),
                tuple(sorted(found + guessed, key=lambda one: one.rule.focus or one.rule.span)),
            )

    def _with_its_act(self, mark: Comparison) -> Comparison:
        return replace(mark, statute=(*mark.statute, *self.statutes.above(mark.statute[0])))

    def _by_likeness(self, clause: Clause, mentions: Sequence[Mention]) -> list[Comparison]:
        near = self._likeness.nearest(clause, loosely=True) if mentions else []
        return [
            self._likeness.compared(one, near) or Comparison(Outcome.UNCOMPARED, "", one.passage, (), _NO_FIGURE)
            for one in mentions
        ]

    def _alike(self, clause: Clause) -> list[Passage]:
        return [one.passage() for one in self._likeness.nearest(clause)] if clause.provision.scope == MAIN else []

    def _on_its_topic(self, clause: Clause, compared: Sequence[Comparison]) -> list[Passage]:
        """By its caption, else by its opening words; nothing if a figure has led to that article already."""
        reached = {(passage.law, passage.provision.article_key) for one in compared for passage in one.statute}
        for words in (clause.caption, re.split("[、。]", clause.plain)[0]):
            for pattern, law, key in knowledge().topics:
                if re.search(pattern, words) and (found := self.statutes.at(law, key)):
                    return [] if (found[0].law, key) in reached else [self._likeness.closest(clause, found).passage()]
        return []

    def _absent(self, pairs: Sequence[Pair]) -> list[str]:
        """The laws that would have let more figures be compared."""
        reasons = "".join({one.note for pair in pairs for one in pair.comparisons})
        absent = [one for one in knowledge().matters.values() if not self.statutes.named(one.law)]
        titles = dict.fromkeys(knowledge().title(one.law) for one in absent)
        named = [title for title in titles if re.search(f"{re.escape(title)}[がを]照合先に", reasons)]
        return [f"次の法令を照合先に加えると、比べられる数値が増えます：{'、'.join(named)}"] if named else []

    def _not_in_force(self) -> Iterator[str]:
        """A file is read as it is, whatever the day."""
        for law in (one.info for one in self.statutes.all):
            if (law.revision or self._day) > self._day:
                yield f"{law.title}は、基準日にはまだ施行されていない条文と照合しています。"


def _unread_leave(clauses: Sequence[Clause], pairs: Sequence[Pair]) -> Iterator[str]:
    """A table of leave without a mark would pass for checked, so one that was mostly not compared is named."""
    for clause, pair in zip(clauses, pairs, strict=True):
        left = [one for one in pair.comparisons if one.outcome is Outcome.UNCOMPARED]
        is_table = clause.provision.tables or clause.provision.items or re.search("[次下]の?表", clause.plain)
        is_leave = re.search(LEAVE, f"{clause.caption}\n{clause.shape(clause.provision.lead)}")
        if is_table and is_leave and len(left) >= _FEWEST_IN_TABLE and len(left) * 2 > len(pair.comparisons):
            why = next((one.note for one in left if one.matter), "表の形を読み取れなかった可能性があります。")
            yield (
                f"{cited(pair.clause)}の年次有給休暇の表は、{len(left)}個の数値を比較できていません。"
                f"{why}日数は原本でご確認ください。"
            )


def _one_for_each(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """A figure that several steps of a schedule rest on is given once, and as marked if any step marks it."""
    kept: dict[Span | None, Comparison] = {}
    for one in sorted(comparisons, key=lambda one: list(Outcome).index(one.outcome)):
        kept.setdefault(one.rule.focus, one)
    return list(kept.values())


def _is_among(mention: Mention, comparisons: Sequence[Comparison]) -> bool:
    return any(one.rule.focus and one.rule.focus.covers(mention.figure.span) for one in comparisons)
