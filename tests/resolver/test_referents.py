import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.japanese.span import Span
from jobun.resolver.model import Reference, Target
from jobun.resolver.referents import Referent, explain, mentions
from jobun.resolver.referents.baseline import explain_by_rules
from jobun.resolver.referents.candidates import candidates
from jobun.resolver.referents.explainer import SLACK, safest
from jobun.resolver.referents.heads import heads
from jobun.resolver.referents.stretches import stretches, target_texts
from jobun.statute.builder import TextBuilder
from jobun.statute.model import Provision

NOTICE = "犬の飼い主は、住所を変えたときは、十日以内に、新しい住所と犬の登録番号を町長に届け出なければならない。"
ORDER = (
    "町長は、犬が人をかんだときは、飼い主に対し、期限を定めて、獣医師の検診を受けさせるべきことを命ずることができる。"
)
LEASH = "飼い主は、犬を鎖でつながなければならない。ただし、町長が指定した運動場で遊ばせる場合は、この限りでない。"
FEES = (
    "次の各号に掲げる犬の登録料は、当該各号に定める額とする。",
    "体重が十キログラム未満の犬　千円",
    "その他の犬　二千円",
)
LIST = ("登録簿には、次に掲げる事項を記載する。", "飼い主の氏名", "犬の種類及び毛色")


def paragraph(text, key="第1条第1項"):
    lead, *items = (text,) if isinstance(text, str) else text
    built = TextBuilder()
    built.add_lead(lead)
    for number, body in enumerate(items, 1):
        built.add_item(0, f"第{number}号", "一二三"[(number - 1) % 3], body)
    return Provision(key, "", "第1条", 1, "\n".join(built.lines), built.lead, items=tuple(built.items))


def cite(marked, key="第1条第1項", part=""):
    """A citing paragraph and its reference, from text in which | ends the position."""
    reference = Reference(Span(0, marked.index("|")), (Target(key, part=part),))
    return paragraph(marked.replace("|", ""), "第9条第1項"), reference


def explained(marked, target, method=explain, **where):
    source, reference = cite(marked, **where)
    cited = paragraph(target)
    found = method(source, reference, [cited])
    return found.mention.of(source.text), found.referent and found.referent.span.of(cited.text)


def mention_of(marked):
    source, reference = cite(marked)
    words = mentions.window(source.text, reference.position)
    return mentions.split(words, len(words))


@pytest.mark.parametrize(
    ("marked", "target", "where", "mention", "words"),
    [
        ("前項|の規定による届出は、書面でする。", NOTICE, {}, "前項の規定による届出", "新しい住所と犬の登録番号を町長に届け出"),
        ("前項|の命令に従わない者は、過料に処する。", ORDER, {}, "前項の命令", "獣医師の検診を受けさせるべきことを命ずる"),
        ("前項|に規定する場合において、費用は飼い主が負担する。", ORDER, {}, "前項に規定する場合", "犬が人をかんだとき"),
        ("前項ただし書|の運動場には、柵を設ける。", LEASH, {"part": "ただし書"}, "前項ただし書の運動場", "町長が指定した運動場"),
        ("前項第一号|に定める額は、前納する。", FEES, {"key": "第1条第1項第1号"}, "前項第一号に定める額", "千円"),
        ("前項各号|に掲げる犬の区分は、毎年見直す。", FEES, {"key": "第1条第1項第1号"}, "前項各号に掲げる犬", "体重が十キログラム未満の犬"),
        ("前項|に規定する事項は、公開しない。", LIST, {}, "前項に規定する事項", "飼い主の氏名\n二　犬の種類及び毛色"),
        ("前項|（第五条において準用する場合を含む。）の規定による届出をしない者", NOTICE, {}, "前項（第五条において準用する場合を含む。）の規定による届出", "犬の登録番号を町長に届け出"),
    ],
)  # fmt: skip
def test_a_fragment_holds_the_words_meant_and_little_more(marked, target, where, mention, words):
    found, referent = explained(marked, target, **where)
    assert found == mention
    assert words in referent
    assert len(referent) <= len(words) + SLACK


@pytest.mark.parametrize(
    ("marked", "key", "mention"),
    [
        ("前項|の規定は、猫について準用する。", "第1条第1項", "前項の規定"),
        ("前項|の規定により届け出た者", "第1条第1項", "前項の規定"),
        ("前項|の規定によるほか、規則で定める。", "第1条第1項", "前項の規定"),
        ("前項各号|のいずれかに該当するとき。", "第1条第1項第1号", "前項各号のいずれか"),
        ("第二号|に係る部分に限る。）の規定", "第1条第1項第2号", "第二号に係る部分"),
        ("前項第一号|に掲げる事項を変更したとき。", "第1条第1項第1号", "前項第一号に掲げる事項"),
        ("前項|中「犬」とあるのは、「猫」とする。", "第1条第1項", "前項"),
        ("前項|", "第1条第1項", "前項"),
        ("第二章|の登録簿は、閲覧に供する。", "第2章", "第二章の登録簿"),
    ],
)
def test_a_mention_of_the_whole_target_has_no_referent(marked, key, mention):
    assert explained(marked, LIST, key=key) == (mention, None)


def test_an_absent_or_unresolved_target_gives_the_mention_alone():
    source, reference = cite("狂犬病予防法第四条|の規定による登録を受けた犬")
    for found in (explain(source, reference, []), explain(source, Reference(reference.position, ()), [])):
        assert (found.mention.of(source.text), found.referent) == ("狂犬病予防法第四条の規定による登録", None)


def test_a_deleted_target_has_no_referent():
    assert explained("第一条|の規定による届出は、書面でする。", "削除")[1] is None


def test_the_referent_is_found_in_a_later_paragraph_of_an_article():
    source, reference = cite("前条|の規定による届出は、書面でする。", "第1条")
    found = explain(source, reference, [paragraph(LEASH), paragraph(NOTICE, "第1条第2項")])
    assert found.referent.provision == "第1条第2項"
    assert found.referent.span.of(NOTICE).endswith("町長に届け出")


def test_rules_alone_run_from_the_last_comma_to_the_head():
    assert explained("前項|の運動場には、柵を設ける。", LEASH, explain_by_rules) == (
        "前項の運動場",
        "町長が指定した運動場",
    )
    assert explained("前項|の規定により、", LEASH, explain_by_rules) == ("前項の規定", None)


@pytest.mark.parametrize(
    ("noun", "target", "phrase", "match"),
    [
        ("届出", NOTICE, "届け出", "derived"),
        ("命令", ORDER, "命ずる", "part"),
        ("運動場", LEASH, "運動場", "same"),
        ("登録料", "飼い主は、手数料（以下「登録料」という。）を納める。", "手数料", "defined"),
        ("申請", "飼い主は、登録の申込みをする。", "申込み", "synonym"),
    ],
)
def test_the_head_is_found_through_derivation_and_synonyms(noun, target, phrase, match):
    mention = mention_of(f"前項|の{noun}")
    found = heads(mention, stretches(mention, target_texts(Target("第1条第1項"), [paragraph(target)])))
    assert (phrase, match) in [(head.phrase.words, head.match) for head in found]


def test_candidates_come_from_subtrees_and_commas_and_never_open_mid_phrase():
    text = "飼い主は、届出により、犬又は猫を診た獣医師の証明書を提出する。"
    mention = mention_of("前項|の証明書")
    found = heads(mention, stretches(mention, target_texts(Target("第1条第1項"), [paragraph(text)])))
    origins = {each.span.of(text): each.origin for head in found if head.match == "same" for each in candidates(head)}
    assert origins["犬又は猫を診た獣医師の証明書"] == "full"
    assert origins["届出により、犬又は猫を診た獣医師の証明書"] == "ancestor"
    assert "猫を診た獣医師の証明書" not in origins


@pytest.mark.parametrize(("notation", "tags"), [("IOB", "BIIO"), ("IOE", "IIEO"), ("FIL", "FIEO")])
def test_each_notation_reads_back(notation, tags):
    assert "".join(mentions.labels(3, 4, notation)) == tags
    for total in range(1, 5):
        for inside in range(1, total + 1):
            assert mentions.chunk_length(mentions.labels(inside, total, notation)) == inside


def test_near_rivals_are_covered_by_one_span_and_distant_ones_are_not():
    short, near, far = (Referent("第1項", Span(start, 100)) for start in (90, 80, 10))
    assert safest([(0.6, short), (0.4, near)]) == near
    assert safest([(0.8, short), (0.2, far)]) == short
    assert safest([]) is None


def test_the_work_on_a_huge_target_is_bounded():
    huge = [paragraph(("届出を受け、" * 50_000, *["届出の受理"] * 3000), f"第1条第{n}項") for n in range(1, 40)]
    within = target_texts(Target("第1条"), huge)
    found = stretches(mention_of("前条|の届出"), within)
    assert sum(scope.span.length for scope in within) <= 120_000
    assert 0 < sum(len(stretch.phrases) for stretch in found) <= 400


PIECES = st.sampled_from([*"（）「」、。\n\u3000のにをは𠮷a ", "届出", "届け出る", "場合", "の規定による", "に規定する", "なければ", "又は", "次に掲げる"])  # fmt: skip
TEXTS = st.lists(PIECES, max_size=14).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(["", "の届出", "に規定する場合"]), TEXTS, TEXTS)
def test_any_text_gives_spans_inside_it(content, after, target):
    source, reference = cite(f"前項|{content}{after}")
    found = explain(source, reference, [paragraph(target)])
    assert found.mention.start == 0 and 2 <= found.mention.end <= len(source.text)
    assert not found.referent or 0 <= found.referent.span.start < found.referent.span.end <= len(target)


def test_threads_agree():
    cases = [("前項|の規定による届出は、", f"{n}番地の{NOTICE}") for n in range(100)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda case: explained(*case), cases)) == [explained(*case) for case in cases]


def test_the_shipped_models_load_without_a_numerical_library():
    script = "import sys; from jobun.resolver.referents import explainer as e; e.Explainer.load(e.MODELS); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "pycrfsuite" in loaded
    assert not {"numpy", "scipy", "sklearn"} & set(loaded)


def test_the_case_of_a_paragraph_is_all_of_it_unlike_the_case_that_it_lays_down():
    assert explained("前項|の場合において、費用は飼い主が負担する。", ORDER) == ("前項の場合", None)
