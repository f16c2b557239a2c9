"""Question files as people save them."""

import csv
import io
import json
import unicodedata
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobun.errors import SourceError
from jobun.eval.answers.cases import Case, Label, QuestionSet
from jobun.eval.answers.files import read_cases, with_wording
from jobun.eval.answers.tables import decoded

HEADER = ["id", "question", "law", "provisions", "evidence", "keys", "answer", "class"]
JAPANESE = ["番号", "質問（必須）", "法令名", "条文", "参照条文", "キーワード", "答え", "分類"]
ROWS = [
    [1, "会議の公告は,いつまでに行いますか？", "架空町年金条例", "33条2項", "第三十三条第一項", "十日前まで|10日前;会議", "十日前まで", "linked"],
    [2, "パスポートの更新はどこでできますか？", "架空町年金条例", None, None, None, None, "none"],
]  # fmt: skip
CASES = (
    Case("1", ROWS[0][1], "架空町年金条例", Label(("第33条第2項",), ("第33条第1項",), (("十日前まで", "10日前"), ("会議",)), 5), kind="linked"),
    Case("2", ROWS[1][1], "架空町年金条例", Label(()), kind="none"),
)  # fmt: skip
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets, merged=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["表紙"])
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
    book.save(data)
    return data.getvalue()


SAVED = {
    "json lines": LINES,
    "json lines with a mark, blank lines and CR LF": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "an indented array": json.dumps(OBJECTS, indent=2),
    "a code fence": f"```json\n{LINES}```\n",
    "japanese keys": json.dumps([dict(zip(JAPANESE, row, strict=True)) for row in ROWS]),
    "csv": table(),
    "semicolons": table(delimiter=";"),
    "tabs in utf-16": table(delimiter="\t").encode("utf-16"),
    "shift_jis": table([JAPANESE, *ROWS]).encode("cp932"),
    "euc-jp": table([JAPANESE, *ROWS]).encode("euc_jp"),
    "old mac": unicodedata.normalize("NFD", table(lineterminator="\r")),
    "title rows": table([["質問"], ["令和7年度, 第2版"], [], JAPANESE, *ROWS]),
    "gaps, a note and the header again": table([HEADER, ROWS[0], [""] * 8, HEADER, ROWS[1], ["※ 未確認"]]),
    "typed loosely": table([[f" {name.upper()} " for name in HEADER], ["1.0", *ROWS[0][1:7], "Ｌinked."], [*ROWS[1][:3], "なし", "-", "", "", "none"]]),
    "excel": workbook([["質問の一覧"], [], [None, *JAPANESE], *([None, *row] for row in ROWS)]),
    "excel with a merged law": workbook([HEADER, *ROWS], merged="C2:C3"),
}  # fmt: skip


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "questions.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_questions(saved, form):
    assert read_cases(saved(SAVED[form])) == CASES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no questions"),
        ("question,provisions\n", "holds no questions"),
        ("name,age\nA,3\n", "no header row with a `question`"),
        ("question\nいつ？\n", "line 2: it has no `provisions`"),
        ("題\nquestion,provisions\nいつ？,1条\n,2条\n", "line 4: it has no `question`"),
        ('question,provisions\n"いつ\nですか",1条\nどこ？,あの辺\n', "line 4: 'あの辺' names no provision"),
        ("question,provisions\nいつ,どこ？,1条\n", "line 2: it has more cells than the header"),
        ('question,provisions\n"いつ？,1条\nどこ？,2条\n', "line 2: a quotation mark"),
        ("question,質問,provisions\n", "line 1: two columns both mean `question`"),
        ("id,question,provisions\n7,いつ？,1条\n7,どこ？,2条\n", "line 3: the id 7 is used twice"),
        ("question,provisions,keys\nいつ？,,十日\n", "line 2: it has keys or evidence but no `provisions`"),
        ("question,provisions,answer_length\nいつ？,1条,短い\n", "line 2: `answer_length` must be a whole number"),
        (f"question,provisions\n{'あ' * 1001},1条\n", "line 2: the question is too long"),
        (LINES + '{"question": "いつ', "line 3: it is not valid JSON"),
        (LINES + "[1]", "line 3: it must be an object"),
        (json.dumps(OBJECTS)[:-1], "array is not closed"),
        ('{"question": ["いつ"], "provisions": []}', "line 1: expected text"),
        ('{"question": "いつ", "provisions": ["1条"], "answer": {"end": 0}}', "line 1: `answer` must be text, or"),
        (workbook([HEADER, *ROWS], [HEADER, *ROWS]), "several sheets hold questions"),
        (workbook([HEADER, *ROWS])[:900], "not an Excel workbook, or it is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx or CSV"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_cause(saved, content, message):
    path = saved(content)
    with pytest.raises(SourceError) as raised:
        read_cases(path)
    assert str(raised.value).startswith(str(path))
    assert message in str(raised.value)


def test_the_law_may_stand_in_the_citation(saved):
    (case,) = read_cases(saved("質問,条文\nいつ？,民法第5条、第6条第2項\n"))
    assert (case.id, case.law, case.label.provisions) == ("2", "民法", ("民法第5条", "第6条第2項"))


_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=8) | st.just("第1条"),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["start", "end", "keys"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.dictionaries(st.sampled_from([*HEADER, "history", "published", "holds", "other_labels"]), _VALUES, max_size=2)
)
def test_any_value_is_read_or_refused_with_its_line(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    path.write_text(json.dumps(OBJECTS[0] | changes))
    try:
        outcome = len(read_cases(path))
    except SourceError as error:
        outcome = str(error).count(", line 1: ")
    assert outcome == 1


@pytest.mark.parametrize(
    "content",
    [
        '{"id": "t01", "question": "いつ？"}\n{"id": "t02", "question": "どこ？"}\n',
        "No.\tQuestions\tGold Answers\tOur System's Answers\n1\tいつ？\t明日。\tWrong\n\nFigure A.1 (continued)\n\n2\tどこ？\t町。\t町で。\n",
        "１\tいつ？\t明日。\r\n2.\tどこ？\r\n".encode("cp932"),
        workbook([["番号", "質問"], [1, "いつ？"], [2, "どこ？"]]),
    ],
    ids=["json lines", "the pasted table", "without its header", "excel"],
)
def test_a_wording_changes_the_questions_and_nothing_else(saved, content):
    worded = with_wording(QuestionSet("mine", CASES), saved(content))
    assert [(case.question, case.label) for case in worded.cases] == [("いつ？", CASES[0].label), ("どこ？", Label(()))]
    assert worded.wording == "questions.txt"


@pytest.mark.parametrize(
    ("content", "message"),
    [("1\tいつ？\n", "no wording for 1 of the questions, the first being 2"), ("1\tいつ？\n1\tだれ？\n", "line 2: question 1 is worded twice")],
)  # fmt: skip
def test_a_wording_must_give_each_question_once(saved, content, message):
    with pytest.raises(SourceError, match=message):
        with_wording(QuestionSet("mine", CASES), saved(content))


def test_ids_that_share_a_number_are_matched_whole(saved):
    questions = QuestionSet("mine", (replace(CASES[0], id="c5"), replace(CASES[1], id="n5")))
    worded = with_wording(questions, saved("n5\tどこ？\nc5\tいつ？\n"))
    assert [case.question for case in worded.cases] == ["いつ？", "どこ？"]


def test_undecodable_bytes_are_refused_by_name():
    with pytest.raises(SourceError, match=r"^-: it is not text"):
        decoded(b"\x81\x00\xd8\xd8\xff", "-")
