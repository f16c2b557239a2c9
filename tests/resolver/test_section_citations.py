"""Rules numbered 1., 2.1 cite themselves that way."""

import pytest
from resolver.drafting import spelled

from jobun.errors import NotFoundError
from jobun.index.browsing.lookup import find_provision
from jobun.index.library import Library
from jobun.resolver.pipeline import resolve
from jobun.statute.sources import Source, read_source

RULES = """架空旅費規程
1. 対象
次の者に払う。
1.1 社員
1.2 役員
1.2.1 常勤の者
2. 旅費
2.1 実費を払う。
2.2 次による。
2.2.1 鉄道
2.3 精算する。
3. 例外
3.1 旅費は、"""


def rules(words):
    return read_source(Source("rules.txt", (RULES + words).encode())).law


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("2.1に定める額とする。", "第2条第1項"),
        ("第2.2項及び２．２．１による。", "第2条第2項,第2条第2項第1号"),
        ("上記2.1から2.3までのとおりとする。", "第2条第1項,第2条第2項,第2条第3項"),
        ("1.2の役員（1.2.1参照）に払う。", "第1条第1項第2号 第1条第1項第2号(1)"),
        ("本規程2.1の規定による。", "第2条第1項"),
        ("9.9に定める。", "第9条第9項[missing]"),
        ("架空給与規程2.1に定める。", "架空給与規程第2条第1項"),
        ("2.1倍、1.2時間、係数2.1により、2.1を乗じ、1.25の割増率とする。", ""),
        ("JIS Z 8301の2.1に定める。", ""),
    ],
)
def test_a_section_is_told_from_a_decimal(words, expected):
    references = resolve(rules(words))[-1].references
    assert " ".join(",".join(map(spelled, one.targets)) or "?" for one in references) == expected


def test_a_section_is_found_by_its_number(tmp_path):
    with Library.open(tmp_path, create=True) as library:
        library.put(rules("払わない。"))
        keys = [
            find_provision(library.shelf(), cited)[0] for cited in ("架空旅費規程 2.1", "架空旅費規程第1.2項", "2.2.1")
        ]
        assert keys == ["第2条第1項", "第1条第1項第2号", "第2条第2項第1号"]
        with pytest.raises(NotFoundError):
            find_provision(library.shelf(), "架空旅費規程 2.9")
