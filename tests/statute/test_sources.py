"""Identity, folders and archives, bad input and limits."""

import pickle
import tarfile
import zlib
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statute.office import paragraph, pdf_file, word_file, zipped

from jobun.errors import SourceError
from jobun.statute import limits
from jobun.statute.sample import SAMPLE_FOLDER
from jobun.statute.sources import Source, Unreadable, iter_sources, read_law, read_source

RULES = (SAMPLE_FOLDER / "rules.xml").read_bytes()


def law_xml(paragraph_xml, article='Num="1"'):
    body = f"<MainProvision><Article {article}><Paragraph>{paragraph_xml}</Paragraph></Article></MainProvision>"
    return (
        f"<Law><LawNum>令和二年法律第九百号</LawNum><LawBody><LawTitle>架空法</LawTitle>{body}</LawBody></Law>".encode()
    )


ACT = law_xml("<ParagraphSentence><Sentence>定<Ruby>款<Rt>かん</Rt></Ruby>を作る。</Sentence></ParagraphSentence>")


@pytest.mark.parametrize(
    ("name", "law_id", "revision"),
    [
        ("a/502AC1000000900_20230401_505AC0000000007.xml", "502AC1000000900", date(2023, 4, 1)),
        ("502M60001e80002_20230401_505M60001e80001 (1).xml", "502M60001e80002", date(2023, 4, 1)),
        ("502AC1000000900_20200401_000000000000000.xml", "502AC1000000900", date(2020, 4, 1)),
        ("502AC1000000900_20150801_000000000000000.xml", "502AC1000000900", None),
        ("502AC1000000900_20231301_505AC0000000007.xml", "502AC1000000900", None),
        ("架空法.xml", "502AC0000000900", None),
    ],
)
def test_identity_comes_from_the_name_or_the_number(name, law_id, revision):
    law = read_source(Source(name, ACT)).law
    assert (law.info.law_id, law.info.revision, law.provisions[0].text) == (law_id, revision, "定款を作る。")


@pytest.mark.parametrize(
    ("number", "law_id"),
    [("平成十年法律第七号", "410AC1000000007"), ("昭和三十五年厚生省令第十二号", "335M50000100012"), ("令和元年5月7日厚生労働省令第1号", "501M60000100001"), ("昭和三十四年政令第百八十四号", "334CO0000000184")],
)  # fmt: skip
def test_a_text_copy_gets_the_id_that_its_xml_has(number, law_id):
    assert read_source(Source("a.txt", f"架空令\n（{number}）\n第一条　定める。".encode())).law.info.law_id == law_id


def test_a_preamble_keeps_its_lists():
    paragraph = "<ParagraphSentence>誓う。</ParagraphSentence><List><ListSentence>甲</ListSentence></List>"
    xml = ACT.replace(
        b"<MainProvision>", f"<Preamble><Paragraph>{paragraph}</Paragraph></Preamble><MainProvision>".encode()
    )
    assert read_source(Source("a.xml", xml)).law.provisions[0].text == "誓う。\n甲"


def test_a_note_after_an_article_is_kept():
    xml = ACT.replace(b"</Article>", "<SupplNote>（罰則　第九条）</SupplNote></Article>".encode())
    assert read_source(Source("a.xml", xml)).law.provisions[0].text == "定款を作る。\n（罰則　第九条）"


def test_options_overrule_the_file():
    source = Source("502AC0000000900_20230401_505AC0000000007.xml", ACT)
    info = read_source(source, revision=date(2024, 1, 1), title="別名").law.info
    assert (info.title, info.revision, info.amendment_id) == ("別名", date(2024, 1, 1), "")


def test_local_rules_keep_their_id_through_edits_and_differ_by_title():
    def law_id(text, title=None):
        return read_source(Source("a.txt", text.encode()), title=title).law.info.law_id

    assert (
        law_id("就業規則\n第1条　甲。")
        == law_id("就業規則\n第1条　乙。")
        != law_id("就業規則\n第1条　甲。", "乙社就業規則")
    )


def test_folders_and_archives_stream_without_writing(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.xml").write_bytes(ACT)
    (tmp_path / ".hidden.xml").write_bytes(ACT)
    members = {
        "../up.xml": ACT,
        "list.csv": "a",
        "__MACOSX/._x.xml": "a",
        "pict/1.pdf": "a",
        "in.zip": "a",
        "x.xml": RULES,
    }
    (tmp_path / "b/all.zip").write_bytes(zipped(members))
    with tarfile.open(tmp_path / "c.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "a.xml", "法/d.xml")
    before = sorted(tmp_path.rglob("*"))
    found = pickle.loads(pickle.dumps(list(iter_sources(tmp_path))))
    assert [(source.name.removeprefix(f"{tmp_path}/"), getattr(source, "data", None)) for source in found] == [
        ("a.xml", ACT),
        ("c.tar.xz/法/d.xml", ACT),
        ("b/all.zip/../up.xml", ACT),
        ("b/all.zip/in.zip", None),
        ("b/all.zip/x.xml", RULES),
    ]
    assert sorted(tmp_path.rglob("*")) == before


def test_a_windows_zip_keeps_its_japanese_names(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"NAME.xml": ACT}).replace(b"NAME", "規則".encode("cp932")))
    assert next(iter_sources(tmp_path / "a.zip")).name.endswith("/規則.xml")


def test_a_cut_archive_gives_what_it_can_and_says_so(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(SAMPLE_FOLDER / "rules.xml", "1.xml")
        archive.add(SAMPLE_FOLDER / "ordinance.xml", "2.xml")
    (tmp_path / "a.tar").write_bytes((tmp_path / "a.tar").read_bytes()[: len(RULES) + 9000])
    first, rest = iter_sources(tmp_path / "a.tar")
    assert (first.data, "damaged" in rest.reason) == (RULES, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.xml", None, "no such file"),
        ("a.zip", b"PK nonsense", "damaged"),
        ("a.zip", zipped({"list.csv": "a"}), "no statute files"),
        ("a.zip", zipped({"a.xml": ACT, "b.xml": ACT}), "several files"),
        ("a.zip", zipped({"a.xml": bytes(20 * limits.MEGABYTE)}), "200 times"),
        ("a.docx", zipped({"word/document.xml": bytes(20 * limits.MEGABYTE)}), "200 times"),
        ("a.pdf", b"%PDF-1.4 stream\n" + zlib.compress(bytes(20 * limits.MEGABYTE)), "200 times"),
        ("a.txt", b" \n", "empty"),
        ("a.txt", "買い物\n卵を買う。".encode(), "does not read as a statute"),
        ("a.txt", bytes(range(256)) * 9, "not text"),
        ("a.txt", "第1条　甲。".encode() + b"\n" * 1_000_001, "lines"),
        ("a.txt", ("第1条　" + "あ" * 100_001).encode(), "runs on"),
        (
            "a.txt",
            "規則\n第1条　この規則で定めるものとする。".encode()[:-1],
            "UTF-8, but damaged or cut short at line 2",
        ),
        ("a.xml", ACT[:-20], "broken XML"),
        ("a.xml", b"<rss><item/></rss>", "holds no law"),
        ("a.xml", b"<Law/>", "no provisions"),
        ("a.xml", b'<!DOCTYPE Law [<!ENTITY a "b">]>' + ACT, "entities"),
        ("a.xml", '<!DOCTYPE Law [<!ENTITY a "b">]><Law/>'.encode("utf-16"), "entities"),
        ("a.xml", b"<Law>" + b"<a>" * 300 + b"</a>" * 300 + b"</Law>", "nested"),
        ("a.xml", b"<law_data_response><law_full_text>@@</law_full_text></law_data_response>", "Base64"),
        ("a.html", b"<html>" + b"<div>" * 3000 + "第1条　甲。".encode(), "nested"),
        ("a.md", b"> " * 500 + "第1条　甲。".encode(), "nested"),
        ("a.json", b'{"a":' * 100_000, "nested"),
        ("a.json", b'{"code": "404004", "message": "none"}', "error message from e-Gov"),
        ("a.json", b'{"tag": "Law", "children": [1]}', "not e-Gov's JSON"),
        ("a.json", b"{", "broken JSON"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .docx"),
        ("a.xlsx", zipped({"xl/workbook.xml": "a"}), "no Word document"),
        ("a.docx", word_file("")[:-30], "damaged Word"),
        ("a.pdf", b"%PDF-1.4 nonsense", "damaged PDF"),
        ("a.pdf", pdf_file([]), "without a text layer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_with_its_name_and_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=f"{name}: .*{cause}") as refusal:
        read_law(tmp_path / name)
    assert "\n" not in str(refusal.value)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.xml").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    (source,) = iter_sources(tmp_path / "big.xml")
    assert isinstance(source, Unreadable)
    assert "100 MB" in source.reason


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        (law_xml("<ParagraphSentence>a</ParagraphSentence>", f'Num="{"9" * 5000}"'), 1),
        (("第一条　甲。\n附則" + " " * 90_000 + "あ").encode(), 1),
    ],
    ids=["a number of 5,000 digits", "spaces that made a pattern backtrack"],
)
def test_what_fuzzing_found(content, keys):
    assert len(read_source(Source("a", content)).law.provisions) == keys


def assert_sound(data, name="a"):
    """A file is refused or gives a law whose keys are unique and whose spans lie in its text."""
    with suppress(SourceError):
        law = read_source(Source(name, data)).law
        assert len({provision.key for provision in law.provisions}) == len(law.provisions)
        for provision in law.provisions:
            spans = [provision.lead, *provision.amendments, *(item.span for item in provision.items)]
            spans += [cell for table in provision.tables for row in table.rows for cell in row]
            assert all(0 <= span.start <= span.end <= len(provision.text) for span in spans)
            assert all(item.span.covers(item.body) for item in provision.items)


PIECES = [
    *"\n\n\n　　\t。、（）()「」一二２1イロ①・の", "第一条", "第2条", "第0条", "第一章", "第一節", "第1項", "附則", "別表", "目次", "削除", "次の表",
    "から", "まで", "(1)", "1.", "（見出し）", "定める。", "を次のように改正する。", "令和二年法律第一号", "# ", "* ", "|", "<p>", "<ol><li>", "<table><td>", "<br>",
]  # fmt: skip


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["a.txt", "a.md", "a.html"]))
def test_any_run_of_statute_words(pieces, name):
    assert_sound("".join(pieces).encode(), name)
    assert_sound("".join(["<p>" * name.endswith("html"), "第一条　", *pieces]).encode(), name)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([RULES, word_file(paragraph("第1条　甲。")), pdf_file(["第一条　甲。"])]),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=4),
)
def test_any_damage_to_a_file(data, place, length, patch):
    start = int(place * len(data))
    assert_sound(data[:start] + patch + data[start + length :])
