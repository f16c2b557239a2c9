"""Phrase search, on both back ends, against a plain scan that shares no code with it."""

import csv
import io
import random
import unicodedata
from datetime import date

import pytest
from invented import ACT, ORDER, act, act_with_appendix, law, order, table_xml

from jobun.index.browsing.search import Filters, Phrases, every_hit, search, write_csv
from jobun.index.library import Library
from jobun.index.storage import phrases as finder
from jobun.index.storage.reader import SnapshotReader
from jobun.statute.sample import sample_laws
from jobun.statute.sources import Source, read_source

SIZES = str.maketrans(
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ\n", "あいうえおつやゆよわかけアイウエオツヤユヨワカケ "
)
TABLE = [
    ["区分", "光度（ｃｄ）", "率"],
    ["ＬＥＤ　Ａ型", "１，２００", "1.5%"],
    ["LED a型", "=1+2", "[\\^$.*]"],
    ["𠮟責", "ああああ", '"副"'],
]
RULES = {
    "1": ["係員は、３ヶ月ごとに、ｶﾞｽ灯のチェックを行う。", "前項によつて得た記録は、10³個まで保つ。"],
    "2": ["係員は、3ケ月を超えて、ガス灯によって照らしてはならない。"],
}


def laws():
    tabled = read_source(Source("invented.xml", act_with_appendix(table_xml(TABLE)).encode())).law
    return [
        tabled,
        order(),
        *(
            law(f"複製{place}", "", {"1": [one.text for one in whole.provisions]})
            for place, whole in enumerate(sample_laws())
        ),
    ]


def plain(text):
    return "".join(
        unicodedata.normalize("NFKC", char) if "！" <= char <= "～" or char == "　" else char for char in text
    ).translate(SIZES)


def found(shelf, query, **filters):
    return [(hit.law.title, hit.provision) for hit in every_hit(shelf, query, Filters.named(**filters))]


def random_phrases(texts, rng):
    """Stretches of the text of every length, half of them from its odd corners, and some that are nowhere."""
    odd = [text for text in texts if "ＬＥＤ" in text or "\n" in text]
    for count in range(200):
        text = rng.choice(odd if count % 2 else texts)
        start = rng.randrange(len(text))
        phrase = text[start : start + rng.choice((1, 1, 2, 2, 3, 4, 5, 8, 13, 40))]
        yield "".join(rng.sample(phrase, len(phrase))) if count % 7 == 0 else phrase


def assert_it_equals_a_plain_scan(shelf, monkeypatch):
    monkeypatch.setattr(SnapshotReader, "passages", None)  # the index alone must answer
    texts = {
        (one.title, entry.provision.key): entry.provision.text for one in shelf.laws() for entry in shelf.entries(one)
    }
    scanned = {place: plain(text) for place, text in texts.items()}
    phrases, totals = list(random_phrases(list(texts.values()), random.Random(14))), []
    for phrase in phrases:
        wanted = plain(phrase)
        expected = sorted(place for place, text in scanned.items() if wanted in text)
        result = search(shelf, Phrases.of(phrase), per_page=1000)
        hits = result.hits if result.pages == 1 else list(every_hit(shelf, Phrases.of(phrase)))
        assert (sorted((hit.law.title, hit.provision) for hit in hits), result.total) == (expected, len(expected)), (
            phrase
        )
        assert all(wanted in plain(mark.of(hit.text)) for hit in hits[:20] for mark in hit.marks)
        totals.append(result.total)
    assert {0, 1} <= set(totals) and max(totals) > 50
    return scanned, phrases


def test_search_equals_a_plain_scan_for_200_random_phrases(library, monkeypatch):
    for one in laws():
        library.put(one)
    shelf, rng = library.shelf(), random.Random(1)
    scanned, phrases = assert_it_equals_a_plain_scan(shelf, monkeypatch)
    short = [phrase for phrase in phrases if len(phrase) < 6]
    for _ in range(25):
        a, b, c, d = rng.sample(short, 4)
        expected = [
            place
            for place, text in scanned.items()
            if (plain(a) in text or plain(b) in text) and plain(c) in text and plain(d) not in text
        ]
        assert sorted(found(shelf, Phrases(((a, b), (c,)), (d,)))) == sorted(expected)
    for phrase in (
        "led",
        "LED",
        "ＬＥＤ a",
        "1,200",
        "=",
        "\\",
        "[\\^$.*]",
        "𠮟",
        "𠮟責",
        "あああ",
        "あああああ",
        "率 LED",
        "$",
        "_",
        " ",
        '"',
    ):
        assert found(shelf, Phrases.of(phrase), laws=shelf.named(ACT)) == [
            place for place, text in scanned.items() if place[0] == ACT and plain(phrase) in text
        ]


def test_search_equals_a_plain_scan_of_real_laws(shared, tmp_path, monkeypatch):
    with Library.open(tmp_path, create=True) as library:
        library.add(sorted((shared / "laws").rglob("322AC0000000049*"))[:1])
        assert_it_equals_a_plain_scan(library.shelf(), monkeypatch)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("search"), create=True) as library:
        for one in (order(), act(), law("灯火取扱規程", "", RULES), law("表", "", {"1": ["=SUM(港)"]})):
            library.put(one)
        yield library.shelf()


@pytest.mark.parametrize(
    ("phrase", "marked"),
    [
        ("3ケ月", ["３ヶ月", "3ケ月"]),
        ("３ヶ月", ["３ヶ月", "3ケ月"]),
        ("によって", ["によつて", "によって"]),
        ("ガス灯", ["ｶﾞｽ灯", "ガス灯"]),
        ("ｶﾞｽ", ["ｶﾞｽ", "ガス"]),
        ("カ\u3099ス", ["ｶﾞｽ", "ガス"]),
        ("灯のチエツク", ["灯のチェック"]),
        ("カス", []),
        ("がす", []),
        ("103", []),
    ],
)
def test_width_and_the_size_of_kana_do_not_count_and_marks_are_the_laws_own_letters(shelf, phrase, marked):
    hits = search(shelf, phrase).hits
    assert [mark.of(hit.text) for hit in hits for mark in hit.marks] == marked
    assert [mark.of(hit.snippet.text) for hit in hits for mark in hit.snippet.marks] == marked


def test_digits_do_not_find_kanji_but_say_so(shelf):
    result = search(shelf, "５，０００円")
    assert (result.total, result.in_kanji.query, "五千円" in result.advice) == (0, "五千円", True)
    assert search(shelf, "6000円").in_kanji is None


def test_a_hit_is_the_paragraph_and_names_the_item(shelf):
    (hit,) = search(shelf, "雨具 港長").hits
    assert (hit.provision, hit.item) == ("第8条第1項", None)
    assert hit.snippet.bracketed == "次に掲げる物は、【港長】が貸与する。 一　双眼鏡 二　【雨具】 三　無線機"
    assert search(shelf, "雨具").hits[0].item == "第8条第1項第2号"


def test_a_long_paragraph_shows_the_words_around_each_phrase(tmp_path):
    with Library.open(tmp_path, create=True) as library:
        library.put(law("長文", "", {"1": ["あ" * 99 + "甲" + "い" * 99 + "乙乙" + "う" * 99]}))
        (hit,) = search(library.shelf(), "乙 甲").hits
    assert hit.snippet.bracketed == f"…{'あ' * 40}【甲】{'い' * 40}…{'い' * 40}【乙乙】{'う' * 39}…"


def test_filters_and_the_day(library):
    for one in (order("2020-01-01"), act("2020-01-01"), act("2030-01-01", {"3": ["灯台守には、双眼鏡を贈る。"]})):
        library.put(one)
    shelf, main, old = library.shelf(date(2025, 1, 1)), (ACT, "第8条第1項"), (ACT, "令和2年法律第905号附則第2条第1項")
    assert found(shelf, "双眼鏡") == [main, old]
    assert (found(shelf, "双眼鏡", part="本則"), found(shelf, "双眼鏡", part="supplementary")) == ([main], [old])
    assert found(library.shelf(date(2030, 1, 1)), "双眼鏡", part="main") == [(ACT, "第3条第1項"), main]
    assert found(library.shelf(date(2019, 1, 1)), "双眼鏡") == []
    both = [(ACT, "第3条第1項"), (ORDER, "第1条第1項")]
    assert found(shelf, "政令で定める額") == found(shelf, "政令で定める額", kind="政令,act") == both
    assert (
        found(shelf, "政令で定める額", kind="政令")
        == found(shelf, "政令で定める額", laws=shelf.named(ORDER))
        == both[1:]
    )
    assert found(shelf, "政令で定める額", kind="法律", laws=shelf.named(ORDER)) == []
    library.remove(act("2020-01-01").info)
    assert found(library.shelf(date(2025, 1, 1)), "政令で定める額") == both[1:]


@pytest.mark.parametrize("per_page", [1, 3, 7])
def test_pages_hold_every_hit_once_in_order(shelf, monkeypatch, per_page):
    whole = list(every_hit(shelf, "。"))
    monkeypatch.setattr(finder, "_IDS_AT_ONCE", 2)
    first = search(shelf, "。", per_page=per_page)
    pages = [search(shelf, "。", page=page, per_page=per_page) for page in range(1, first.pages + 2)]
    assert [hit for page in pages for hit in page.hits] == whole == list(every_hit(shelf, "。"))
    assert (bool(pages[-2].hits), pages[-2].next_page, pages[-1].hits) == (True, None, ())
    assert [(one.law.title, one.count) for one in first.laws] == [("灯火取扱規程", 3), (ACT, 8), (ORDER, 3)]


def test_csv_keeps_a_formula_as_text(shelf):
    out = io.StringIO(newline="")
    assert write_csv(every_hit(shelf, "SUM"), out) == 1
    (row,) = csv.DictReader(io.StringIO(out.getvalue().removeprefix("\ufeff")))
    assert (row["provision"], row["snippet"], row["text"]) == ("第1条第1項", "'=【SUM】(港)", "'=SUM(港)")
