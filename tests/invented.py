"""Small invented laws for the library's tests, as e-Gov XML."""

from datetime import date
from xml.sax.saxutils import escape

from jobun.statute.sources import Source, read_source

ACT, ACT_NUMBER, ACT_ID = "灯台守法", "令和元年法律第九百一号", "501AC0000000901"
ORDER, ORDER_NUMBER = "灯台守法施行令", "令和元年政令第九百二号"

ACT_ARTICLES = {
    "1": ["この法律は、灯台を守る者（以下「灯台守」という。）の勤務について定める。"],
    "2": [
        "灯台守は、毎月十日までに、点灯の記録を港長に届け出なければならない。",
        "港長は、前項の規定による届出を受理したときは、これを公告する。",
    ],
    "3": ["灯台守には、政令で定める額の手当を支給する。"],
    "4": [
        "第二条第一項の規定は、霧笛の番人について準用する。この場合において、同項中「点灯」とあるのは、「吹鳴」と読み替えるものとする。"
    ],
    "5:7": ["削除"],
    "8": [("次に掲げる物は、港長が貸与する。", "双眼鏡", "雨具", "無線機")],
}
ACT_SUPPLEMENTS = {
    "": {"1": ["第二条第一項の規定にかかわらず、離島の記録は、当分の間、毎年一回届け出れば足りる。"]},
    "令和二年五月一日法律第九百五号": {"2": ["従前の双眼鏡は、なお使用することができる。"]},
}
ORDER_ARTICLES = {
    "1": ["灯台守法（以下「法」という。）第三条の政令で定める額は、月額五千円とする。"],
    "2": ["法第一条から第三条までの規定による事務は、支所で行う。"],
    "3": ["法第八条各号に掲げる物は、退職の際に返す。"],
}


def law_xml(title, number, articles, supplements=None):
    """`articles` maps each Num to its paragraphs; a tuple is a paragraph's lead and then its items."""
    body = f"<MainProvision>{_articles(articles)}</MainProvision>"
    for amending, own in (supplements or {}).items():
        body += f'<SupplProvision AmendLawNum="{amending}">{_articles(own)}</SupplProvision>'
    return f"<Law><LawNum>{number}</LawNum><LawBody><LawTitle>{escape(title)}</LawTitle>{body}</LawBody></Law>"


def law(title, number, articles, supplements=None, revision=None):
    source = Source("invented.xml", law_xml(title, number, articles, supplements).encode())
    return read_source(source, revision=revision and date.fromisoformat(revision)).law


def act_xml(changes=None):
    return law_xml(ACT, ACT_NUMBER, ACT_ARTICLES | (changes or {}), ACT_SUPPLEMENTS)


def act(revision=None, changes=None):
    return law(ACT, ACT_NUMBER, ACT_ARTICLES | (changes or {}), ACT_SUPPLEMENTS, revision)


def order(revision=None):
    return law(ORDER, ORDER_NUMBER, ORDER_ARTICLES, revision=revision)


def cell(words, **attributes):
    listed = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<TableColumn{listed}><Sentence>{words}</Sentence></TableColumn>"


def table_xml(rows):
    """A cell is its words, or its XML."""
    cells = ("".join(one if one.startswith("<TableColumn") else cell(one) for one in row) for row in rows)
    return f"<TableStruct><Table>{''.join(f'<TableRow>{row}</TableRow>' for row in cells)}</Table></TableStruct>"


def act_with_appendix(xml, title="別表"):
    added = f"<AppdxTable><AppdxTableTitle>{title}</AppdxTableTitle>{xml}</AppdxTable>"
    return act_xml().replace("</LawBody>", f"{added}</LawBody>")


def appendix(xml, title="別表"):
    return read_source(Source("invented.xml", act_with_appendix(xml, title).encode())).law.provisions[-1]


def _articles(articles):
    return "".join(
        f'<Article Num="{number}">{"".join(_paragraph(*row) for row in enumerate(paragraphs, 1))}</Article>'
        for number, paragraphs in articles.items()
    )


def _paragraph(number, text):
    lead, *items = (text,) if isinstance(text, str) else text
    listed = "".join(
        f'<Item Num="{place}"><ItemTitle>{"一二三四五"[place - 1]}</ItemTitle><ItemSentence>{_sentence(item)}</ItemSentence></Item>'
        for place, item in enumerate(items, 1)
    )
    return f'<Paragraph Num="{number}"><ParagraphSentence>{_sentence(lead)}</ParagraphSentence>{listed}</Paragraph>'


def _sentence(text):
    return f"<Sentence>{escape(text)}</Sentence>"
