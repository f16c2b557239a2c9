"""No text stops a law, gives a span outside itself, or takes work out of proportion to its length."""

import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from resolver.drafting import ORDER, draft, targets

from jobun.japanese.numerals import to_kanji
from jobun.resolver import pipeline
from jobun.resolver.delegation import Citing, fillers
from jobun.resolver.pipeline import resolve
from jobun.resolver.rewording import reworded

PIECES = [
    "第",
    "一",
    "二",
    "十",
    "〇",
    "9",
    "条",
    "項",
    "号",
    "の",
    "前",
    "次",
    "同",
    "各",
    "この",
    "第一条",
    "第二条",
    "第二項",
    "第一号",
    "前項",
    "前条",
    "前各号",
    "同条",
    "同項",
    "同号",
    "同表",
    "同法",
    "同令",
    "次の各号",
    "当該各号",
    "第一章",
    "前節",
    "この款",
    "第二目",
    "附則",
    "別表",
    "様式第一号",
    "の表",
    "イ",
    "ロ",
    "（１）",
    "ただし書",
    "後段",
    "及び",
    "又は",
    "、",
    "。",
    "から",
    "まで",
    "乃至",
    "（",
    "）",
    "「",
    "」",
    "を除く",
    "中",
    "とあるのは",
    "とあり",
    "の規定",
    "は",
    "準用する",
    "にかかわらず",
    "これらの規定",
    "法",
    "旧",
    "新",
    "改正前の",
    "改正後の",
    "改正規定",
    "架空税法",
    "に関する法律",
    "規則九―八",
    "（令和二年法律第七号）",
    "以下",
    "という",
    "とは",
    "をいう",
    "同じ",
    "において",
    "用語の意義",
    "字句",
    "政令",
    "で定める",
    "\u3000",
]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=24).map("".join).filter(str.strip)
FRAME = "# 第1章\n1.1 甲。\n- 乙\n-- イ 丙\n1.2 {0}\n- {1}\n-- イ {2}\n2 {1}\n| {0} | {1} | {2}\n# 附則 令和二年法律第七号\n3 {2}{0}"


def assert_sound(law):
    all_links = resolve(law)
    citing = [Citing(ORDER, *pair) for pair in zip(law.provisions, all_links, strict=True)]
    for _, provision, links in citing:
        assert not links.problems
        spans = [each.position for each in links.references] + [each.span for each in links.delegations]
        spans += [span for each in links.definitions for span in (each.span, each.phrase)]
        spans += [span for each in links.rewordings for span in (each.old, each.new)]
        assert all(0 <= start <= end <= len(provision.text) for start, end in spans)
        assert all(span.of(provision.text) == use.term for use in links.terms for span in use.spans)
        assert all(target.provision for each in links.references for target in each.targets)
        reworded(law.provisions[0], provision, links.rewordings)
        for delegation in links.delegations:
            fillers(law.info, provision, [delegation], citing)


@settings(derandomize=True, max_examples=250, deadline=None, database=None)
@given(WORDS, WORDS, WORDS)
@example(
    "第一章同号同令前条新項第二条とあるのは第一章", "架空税法各で定めるのロ又は当該各号", "附則架空税法二後段の表字句各"
)
def test_any_text_gives_sound_links(first, second, third):
    assert_sound(draft(FRAME.format(first, second, third)))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(1, 1999), st.lists(st.integers(2, 99), max_size=3), st.integers(1, 40), st.integers(1, 120))
def test_any_citation_is_read_back(article, branches, paragraph, item):
    def cited(spell):
        tail = "".join(f"の{spell(branch)}" for branch in branches)
        return f"架空税法第{spell(article)}条{tail}第{spell(paragraph)}項第{spell(item)}号"

    assert targets(f"1 {cited(to_kanji)}に掲げる者", "第1条第1項") == cited(str)


def test_a_pass_that_fails_costs_only_its_own_provision(monkeypatch):
    def failing(provision, *_):
        if provision.article == "第2条":
            raise ValueError("odd")
        return ()

    monkeypatch.setattr(pipeline, "find_definitions", failing)
    _, second, third = resolve(draft("1 甲。\n2 前条。\n3 前条。"))
    assert second.problems == ("ValueError: odd",)
    assert third.references[0].targets[0].provision == "第2条"


def steps_taken(source):
    """Python lines run, which unlike time do not depend on the machine."""
    law, count = draft(source), 0

    def trace(frame, event, arg):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        resolve(law)
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize(
    "write",
    [
        lambda n: "1 " + "第一条、" * n,
        lambda n: "1 第一条" + "の同条" * n,
        lambda n: "1 架空税法" + "の同法第一条" * n,
        lambda n: "1 " + "第一条（" * n + "）" * n,
        lambda n: "1 第一条中" + "「" * n + "前項" + "」" * n,
        lambda n: "1 第一条中" + "「前項」とあるのは「同項」と、" * n,
        lambda n: "1 " + "第一条、" * n + "第一条中" + "「甲」とあるのは「前項」と、" * n,
        lambda n: "1 " + "第一条の規定及び" * n + "第一条の規定は準用する。",
        lambda n: "1 " + "甲乙（以下「甲乙」という。）の甲乙" * n,
        lambda n: "1 " + "政令で" * n,
        lambda n: "1 " + "（１）" * n,
        lambda n: "\n".join(f"{i} 第一条から第{n}条まで" for i in range(1, n + 1)),
    ],
)
def test_work_grows_with_the_length_of_the_text(write):
    assert steps_taken(write(1200)) < 4.6 * steps_taken(write(300))
