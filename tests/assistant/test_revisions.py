"""Cautions that need more than one revision or law."""

import pytest

import jobun

ACT = "灯台守法\n（平成二年法律第九百号）\n（報告）\n第一条　灯台守は、政令で定めるところにより、点灯の記録を{}日以内に報告しなければならない。\n２　前項の規定は、休止中の灯台については、適用しない。\n"
ORDER = "灯台守法施行令\n（平成二年政令第九百号）\n第一条　灯台守法（以下「法」という。）第一条第一項の規定による報告は、書面で行う。\n"


@pytest.fixture
def lighthouse(tmp_path):
    with jobun.open(tmp_path / "library", create=True) as assistant:
        for text, day in ((ACT.format("十"), "2020-04-01"), (ACT.format("五"), "2090-04-01"), (ORDER, "1990-04-01")):
            (tmp_path / "law.txt").write_text(text, "utf-8")
            assistant.add(tmp_path / "law.txt", revision=day)
        yield assistant


def test_an_answer_warns_of_a_coming_change_and_an_old_order(lighthouse):
    answer = lighthouse.ask("灯台守法1条1項")
    messages = {caution.kind: caution.message for caution in answer.cautions}
    assert "十日以内" in answer.answer
    assert "2090年4月1日" in messages["coming_change"]
    assert "1990年4月1日" in messages["outdated_order"]
    assert answer.to_json()["notice"] is None


def test_another_day_gets_that_days_words(lighthouse):
    answer = lighthouse.ask("灯台守法1条1項", as_of="2090-04-01")
    assert "五日以内" in answer.answer
    assert "coming_change" not in {caution.kind for caution in answer.cautions}


def test_a_paragraph_that_switches_the_answer_off_is_quoted(lighthouse):
    assert lighthouse.ask("灯台守法1条1項").exceptions == ("前項の規定は、休止中の灯台については、適用しない。",)


def test_the_api_lists_and_shows(lighthouse):
    assert {law.title for law in lighthouse.laws()} == {"灯台守法", "灯台守法施行令"}
    assert lighthouse.show("灯台守法1条2項").paragraphs[0].references[0].targets[0].citation == "第1条第1項"


def test_a_missing_library_is_one_clear_error(tmp_path):
    with pytest.raises(jobun.LibraryError, match="jobun add"):
        jobun.open(tmp_path / "nowhere")
