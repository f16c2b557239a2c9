"""Judging, the systems that Jobun is compared with, and labels across revisions."""

import json
import math
import runpy
from collections import Counter
from dataclasses import replace
from datetime import date

import invented
import pytest

from jobun.assistant.answer import Answer, Status
from jobun.assistant.ranking import similarity
from jobun.errors import InputError
from jobun.eval.answers import collection, systems, trials
from jobun.eval.answers.cases import Case, Inapplicable, Label, as_applicable
from jobun.eval.answers.exports import exported
from jobun.eval.answers.files import with_wording
from jobun.eval.answers.metrics import Verdict, figures, judge
from jobun.eval.answers.shipped import shipped_set
from jobun.eval.answers.vectors import VectorSpace
from jobun.index.library import Library
from jobun.japanese.span import Span

LAW = "架空町年金条例"
LINKED = "会長が審議会の会議を開こうとするときの日時、場所及び議題の公告は、いつまでに行いますか？"


@pytest.fixture(scope="module")
def shelf(sample_library):
    with Library.open(sample_library) as library:
        yield library.shelf()


@pytest.fixture(scope="module")
def built(shelf):
    return systems.Systems(shelf)


def entry(shelf, key):
    return shelf.entries(shelf.named(LAW)[0], key)[0]


def reply(shelf, *keys, **changes):
    main, *others = (entry(shelf, key) for key in keys)
    cited = collection.citation(main, [Span(0, len(main.provision.text))])
    return replace(collection.answer_of("", [cited], others), **changes)


def test_figures_follow_their_definitions(shelf):
    case = Case("", "", LAW, Label(("第33条第2項",), ("第33条第1項",), (("十日前",),), 5))
    decline = replace(case, label=Label(()))
    outcomes = [
        judge(case, reply(shelf, "第33条第2項", focus="十日前まで")),
        judge(case, reply(shelf, "第33条第2項", answer="十日前" + "あ" * 153)),
        judge(case, reply(shelf, "第33条第1項", "第33条第2項", status=Status.UNSURE)),
        judge(case, Answer("", Status.NO_ANSWER)),
        judge(decline, reply(shelf, "第1条第1項", status=Status.UNSURE)),
        judge(decline, reply(shelf, "第1条第1項")),
    ]
    assert [one.verdict for one in outcomes] == list(Verdict)
    assert figures(outcomes) == pytest.approx(
        {"paragraph_at_1": 0.5, "paragraph_at_3": 0.75, "answer": 0.25, "focus": 0.25, "evidence": 0.25, "mrr": 2.5 / 4}
        | {"c_at_1": (2 + 2 * 2 / 4) / 4, "sure": 0.5, "right_when_sure": 2 / 3, "declined": 0.5}
    )


def test_without_keys_only_the_paragraph_is_judged(shelf):
    outcome = judge(Case("", "", LAW, Label(("第4条第1項",))), reply(shelf, "第4条第1項"))
    found = figures([outcome])
    assert (outcome.verdict, found["paragraph_at_1"], found["answer"], found["focus"]) == (Verdict.RIGHT, 1, None, None)


@pytest.mark.parametrize(
    ("law", "labels", "expected"),
    [
        (LAW, [Label(("第33条",))], ("第33条第1項", "第33条第2項")),
        (LAW, [Label(("第29条第1項第2号",))], ("第29条第1項",)),
        (LAW, [Label(("第15条第2項",), keys=(("三十六万円",),))], ("第15条第2項",)),
        (LAW, [Label(("第5条第1項",), keys=(("翌日",),)), Label(("第6条第1項",), keys=(("翌日",),))], ("第6条第1項",)),
        (LAW, [Label(("第5条第1項",), holds=(("第5条第1項", "手帳"),)), Label(())], "no longer has the rule"),
        (LAW, [Label(("第33条第2項",), keys=(("百日前",),))], "the key 「百日前」 is not in 架空町年金条例第33条第2項"),
        (LAW, [Label(("第21条第1項",))], "does not hold 架空町年金条例第21条第1項"),
        ("民法", [Label(())], "does not hold 民法"),
    ],
)
def test_the_label_that_fits_the_library_is_taken(shelf, law, labels, expected):
    found = as_applicable(Case("q", "", law, labels[0], other_labels=tuple(labels[1:])), shelf)
    if isinstance(expected, str):
        assert expected in found.reason
    else:
        assert found.label.provisions[: len(expected)] == expected


def test_a_label_without_a_law_is_not_guessed_at(shelf):
    with pytest.raises(InputError, match="question q names no law"):
        as_applicable(Case("q", "", "", Label(("第1条第1項",))), shelf)


def test_only_pairing_finds_the_paragraph_behind_the_reference(built):
    assert built.named("traditional").ask(LINKED).citations[0].provision == "第33条第1項"
    answer = built.named("thesis").ask(LINKED)
    assert [one.provision for one in answer.citations] == ["第33条第2項", "第33条第1項"]
    assert answer.answer == "会議の日の十日前までに行う。"


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("町長は、どんなときに延滞金を免除することができますか？", "災害その他やむを得ない事情があると認めるときは、"),
        ("災害その他やむを得ない事情があると認めるときは、町長は何ができますか？", "延滞金を免除することができる。"),
    ],
)
def test_the_part_that_the_question_asks_for_is_extracted(built, question, words):
    assert built.named("traditional").ask(question).answer == words


def test_a_reference_in_the_answer_brings_its_referent(built):
    answer = built.named("thesis").ask(
        "療養年金の受給者が十八歳に満たない子を養っているとき、療養年金の年額はどうなりますか？"
    )
    assert [(one.provision, bool(one.marks)) for one in answer.citations] == [
        ("第19条第2項", True),
        ("第19条第1項", True),
    ]
    assert "改定率を乗じて得た額" in answer.answer


@pytest.mark.parametrize("name", systems.NAMES)
def test_every_system_quotes_the_statute_or_says_nothing(built, shelf, name):
    system = built.named(name)
    answer = system.ask("受託団体は、届出を受け付けたときは、その内容を何日以内に町長に報告しなければなりませんか？")
    assert answer.citations[0].provision == "第7条第4項"
    assert "七日以内" in answer.answer
    assert all(any(piece in one.text for one in answer.citations) for piece in answer.answer.split("…"))
    assert system.ask("xyzzy").status is Status.NO_ANSWER


def test_each_ablation_takes_away_its_aid(built):
    def read(name, question):
        return built.named(name).ask(question, explain=True).explanation

    def referred(name):
        return max(dict(one.features)["given.only_referred"] for one in read(name, "掛金を免除されたら、何年以内なら後から納められますか？").candidates)  # fmt: skip

    everyday = "年金はいつもらえるの？"
    assert any(synonyms for _, synonyms in read("jobun", everyday).keywords)
    assert not any(synonyms for _, synonyms in read("no-synonyms", everyday).keywords)
    assert referred("no-references") == 0 < referred("jobun")
    equal = read("equal-weights", LINKED).candidates
    assert [one.score for one in equal] != [one.score for one in read("jobun", LINKED).candidates]


@pytest.mark.parametrize(("ablation", "question"), [("no-headings", "ボーナス"), ("no-synonyms", "給料")])
def test_an_ablation_leaves_nothing_of_its_aid(tmp_path, ablation, question):
    """Only a heading leads from ボーナス, and only the synonyms from 給料, to the paragraph on 賃金."""
    with Library.open(tmp_path, create=True) as library:
        library.put(invented.act(changes={"3": ["灯台守には、賃金を支給する。"]}))
        library.set_headings(invented.ACT_ID, "第3条第1項\tボーナスはもらえる")
        built = systems.Systems(library.shelf())
        assert built.named("jobun").ask(question, explain=True).explanation.candidates[0].provision == "第3条第1項"
        assert built.named(ablation).ask(question, explain=True).explanation is None


def test_a_library_too_large_for_the_baselines_is_left_to_jobun(shelf, monkeypatch):
    for module in (systems, collection):
        monkeypatch.setattr(module, "MOST_PROVISIONS", 10)
    assert systems.chosen([], shelf) == ["jobun"]
    with pytest.raises(InputError, match="use --systems jobun"):
        systems.Systems(shelf).named("thesis")


def test_the_cosine_is_equation_5_3():
    space = VectorSpace([Counter("aab"), Counter("bc"), Counter("d")])
    a, b = math.log(3), math.log(1.5)
    expected = (2 * a * a + b * b) / (math.hypot(a, b) * math.hypot(2 * a, b))
    assert space.cosines(Counter("abz"), [0, 2]) == pytest.approx([expected, 0])
    assert space.nearest(Counter("abz"), 5) == [0, 1]


def test_bm25_equals_rank_bm25(shelf):
    """Given the same idf: rank-bm25 uses Robertson's, with a floor of its own."""
    rank_bm25 = pytest.importorskip("rank_bm25")
    passages = collection.paragraphs(shelf)
    theirs = rank_bm25.BM25Okapi([one.words for one in passages], k1=similarity.K1, b=similarity.B)
    bags, asked = [Counter(one.words) for one in passages], Counter(set(passages[20].words))
    query = replace(similarity.query_over(asked, bags), idf=theirs.idf)
    ours = [similarity.bm25(query, bag, bag.keys() & asked.keys()) for bag in bags]
    assert sum(score > 0 for score in ours) > 10
    assert ours == pytest.approx(list(theirs.get_scores(list(asked))))


def test_the_published_outcomes_add_up_to_table_5_2():
    reported = [one for case in shipped_set("thesis51").cases for one in case.published]
    assert Counter(one.system for one in reported if one.paragraph) == {"traditional": 15, "thesis": 32}
    assert Counter(one.system for one in reported if one.answer) == {"traditional": 12, "thesis": 31}


@pytest.fixture(scope="module")
def act(shared, tmp_path_factory):
    """The Act of 2020, 2025, 2026 and 2028."""
    with Library.open(tmp_path_factory.mktemp("act") / "library", create=True) as library:
        library.add([*(shared / "laws/pension").glob("334AC*"), shared / "laws/pension-revisions"])
        yield library


@pytest.fixture(scope="module")
def act_of_2013(shared, tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("old") / "library", create=True) as library:
        library.add([shared / "laws/pension-2013/national-pension-act.txt"])
        yield library.shelf()


@pytest.mark.parametrize("year", [2020, 2025, 2026, 2028])
def test_the_51_questions_follow_the_act(act, year):
    shelf = act.shelf(date(year, 12, 31))
    fitted = [(case, as_applicable(case, shelf)) for case in shipped_set("thesis51").cases]
    gone = {case.id for case, found in fitted if isinstance(found, Inapplicable)}
    relabelled = {case.id for case, found in fitted if case.id not in gone and found.label != case.label}
    assert gone == ({"t50"} if year > 2020 else set())
    assert relabelled == {"t06", "t16", "t18", "t19", "t47"} | ({"t32"} if year > 2020 else set())


@pytest.mark.parametrize("name", ["thesis51", "citizen", "dialogues"])
def test_the_figures_equal_the_reference_scorer(shared, act, act_of_2013, name):
    gold = shared / "questions" / f"{name}.jsonl"
    shelf = act_of_2013 if name == "thesis51" else act.shelf(date(2025, 12, 31))
    sets = trials.question_sets([name], gold)[1:]
    (trial,) = trials.run(sets, shelf, systems.Systems(shelf), ["thesis", "jobun"])
    scorer = runpy.run_path(str(shared / "tools/score.py"))
    lines = [json.loads(line) for line in exported([trial], ".jsonl").splitlines()]
    for system, ours in trial.figures().items():
        theirs, _ = scorer["score_answers"](scorer["read"](gold), [one for one in lines if one["system"] == system])
        assert theirs.pop("cases") == len(trial.cases)
        assert theirs == {key: ours[key] and round(ours[key], 3) for key in theirs}


def test_the_appendix_can_be_pasted_as_the_wording(shared, tmp_path):
    thesis = (shared / "papers/tran-2014.txt").read_text("utf-8")
    pasted = tmp_path / "appendix.txt"
    pasted.write_text(thesis[thesis.rindex("Questions and Answers List") : thesis.rindex("Bibliography")], "utf-8")
    ours = shipped_set("thesis51")
    table, mended = (with_wording(ours, path).cases for path in (pasted, shared / "questions/thesis51.jsonl"))
    assert sum(one == other for one, other in zip(table, mended, strict=True)) >= 48
    assert not {case.question for case in ours.cases} & {case.question for case in table}
