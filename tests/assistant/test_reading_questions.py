import pytest

from jobun.assistant.extraction.glosses import numbers
from jobun.assistant.question.analysis import analyse_question, validate_question


@pytest.mark.parametrize(
    ("question", "slot"),
    [
        ("届出は誰がしますか", "who"),
        ("いつまでに払えばいい？", "deadline"),
        ("何月分から支給されますか", "start"),
        ("何歳からもらえる", "age"),
        ("手数料はいくら", "amount"),
        ("延滞金は何％？", "rate"),
        ("どんな場合に免除されますか", "condition"),
        ("受託団体とは", "definition"),
        ("追加で書くことは何ですか", "what"),
        ("滞納するとどうなりますか", "outcome"),
        ("学生は払わなくていいって本当？", "yes_no"),
        ("掛金 免除 学生", "keywords"),
    ],
)
def test_the_slot_asked_for(question, slot):
    assert analyse_question(validate_question(question)).slot.name == slot


def synonyms(question):
    return {term for keyword in analyse_question(validate_question(question)).keywords for term, _ in keyword.synonyms}


@pytest.mark.parametrize(
    ("question", "term"), [("給料が振り込まれない", "賃金"), ("旦那が亡くなった", "死亡"), ("クビになった", "解雇")]
)
def test_everyday_words_bring_the_statutes(question, term):
    assert term in synonyms(question)


def test_a_verb_does_not_bring_the_synonyms_of_another_with_its_kanji():
    assert "離婚" in synonyms("夫と別れる")
    assert "離婚" not in synonyms("別の人")


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("七十八万九百円", ["780,900円"]),
        ("一二〇、〇〇〇円", ["120,000円"]),
        ("二月、十二月の百円", ["12月"]),
        ("年十四・六パーセント", ["14.6%"]),
        ("四分の三に相当する額を六箇月", ["4分の3"]),
        ("千分の七・一二五", ["1000分の7.125"]),
        ("第三十日本丸の一時金、同一人", []),
        ("（明治二十九年法律第八十九号）", []),
    ],
)
def test_numbers_are_given_in_digits(words, digits):
    assert [gloss.meaning for gloss in numbers(words)] == digits
