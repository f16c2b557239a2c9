import pytest
from invented import appendix, cell, table_xml

from jobun.statute.marks import omissions

FIG = '<Fig src="./pict/1.jpg"/>'


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ("<Sentence>１０<Sup>３</Sup>個</Sentence>", "１０³個"),
        ("<Sentence>１０<Sup>－１２</Sup></Sentence>", "１０⁻¹²"),
        ("<Sentence>ＣＯ<Sub>２</Sub>とＶ<Sub>ｍａｘ</Sub></Sentence>", "ＣＯ₂とＶₘₐₓ"),
        ("<Sentence>Ｗ<Sup>０．７</Sup>とＬ<Sub>甲</Sub></Sentence>", "Ｗ^{０．７}とＬ_{甲}"),
        ("<Sentence>ｅ<Sup>ｘ<Sub>１</Sub>Ａ</Sup></Sentence>", "ｅ^{ｘ₁Ａ}"),
        ("<Sentence>ｅ<Sup>ｘ<Sub>１</Sub></Sup></Sentence>", "ｅ^{ｘ₁}"),
        ("<Sentence>Ａ<Sup/>とする。</Sentence>", "Ａとする。"),
        ("<ArithFormula><Sup>１４</Sup>Ｃの量</ArithFormula>", "¹⁴Ｃの量"),
        (f"<Sentence>額は、<ArithFormula>\n  {FIG}\n</ArithFormula>とする。</Sentence>", "額は、［式は省略］とする。"),
        ("<Sentence>額は、<ArithFormula/>とする。</Sentence>", "額は、［式は省略］とする。"),
        (f"<Sentence><QuoteStruct>{FIG}と{FIG}</QuoteStruct>の印</Sentence>", "［図は省略］と［図は省略］の印"),
        (f"<FigStruct><FigStructTitle>灯台</FigStructTitle>{FIG}</FigStruct>", "灯台\n［図は省略］"),
        (f"<StyleStruct><Style>{FIG}\n{FIG}</Style></StyleStruct>", "［様式は省略］"),
        ("<FormatStruct><Format/></FormatStruct>", "［様式は省略］"),
        (table_xml([["旗", f"<TableColumn><FigStruct>{FIG}</FigStruct></TableColumn>"]]), "旗　［図は省略］"),
        (table_xml([[cell("ｍ<Sup>２</Sup>"), "一"]]), "ｍ²　一"),
    ],
)
def test_what_plain_text_cannot_show_leaves_a_mark(xml, text):
    provision = appendix(xml)
    assert provision.text == text
    assert len(omissions(text)) == text.count("省略")


def test_a_deleted_form_leaves_nothing_out():
    assert appendix("<StyleStruct><Style/></StyleStruct>", "様式第二　削除").text == ""
