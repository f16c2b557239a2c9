"""Whatever a reader loses or misnumbers is a warning with its place."""

import random
from dataclasses import replace

import pytest
from statute.printing import STYLES, printed

from jobun.statute.readers.accounting import account
from jobun.statute.readers.text import text_lines
from jobun.statute.sample import sample_laws
from jobun.statute.sources import Source, read_source


def parsed(text, name="a.txt"):
    return read_source(Source(name, text.replace("|", "\n").encode()))


@pytest.mark.parametrize("style", STYLES)
def test_a_law_read_whole_gives_no_warning(style):
    for law in sample_laws():
        read = parsed(printed(law, STYLES[style]))
        assert read.warnings == ()
        assert set(read.places) == {provision.key for provision in law.provisions}


@pytest.mark.parametrize("seed", range(20))
def test_any_letter_that_a_reader_loses_is_found_on_its_line(seed):
    draw = random.Random(seed)
    bodies = [
        "".join(draw.choices("甲乙丙丁会費を払う届出", k=draw.randint(9, 30))) + "ものとする。" for _ in range(12)
    ]
    text = "\n".join(f"第{number}条　{body}" for number, body in enumerate(bodies, 1))
    provisions, at = list(parsed(text).law.provisions), draw.randrange(12)
    cut = draw.randrange(len(bodies[at]))
    provisions[at] = replace(provisions[at], text=bodies[at][:cut] + bodies[at][cut + 1 :])
    damaged = replace(parsed(text).law, provisions=tuple(provisions))
    (warning,) = account(damaged, [], text_lines(text), ()).warnings
    assert warning.startswith(f"words left out: 「第{at + 1}条")
    assert warning.endswith(f"(line {at + 1})")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("第1条　置く。|5　守る。", "numbers out of turn: 第1条第5項 (line 3)"),
        (
            "第1条　置く。|第2条　守る。|第2条の3　払う。|第2条の2　休む。",
            "numbers out of turn: 第2条の2第1項 (line 5)",
        ),
        ("第1条　置く。|附則|施行する。|第1条　貸す。", "numbers out of turn: 附則第1条第1項 (line 5)"),
        ("第1条　次による。|一　甲|三　丙", "items out of turn: 第1条第1項第3号 (line 2)"),
        ("第1条（目的）|第2条　守る。", "numbers without text: 第1条第1項 (line 2)"),
        ("第1条　置く。 第2条 守る。", "an article seems to stand inside: 第1条第1項 (line 2)"),
        ("第1条　会費は、<b>千円</b>とする。", "markup was read as text in: 第1条第1項 (line 2)"),
        ("われらは、次を誓う。|一　和を尊ぶ|第1条　置く。", "words left out: 「一 和を尊ぶ」 (line 3)"),
    ],
)
def test_what_is_implausible_is_named_with_its_line(text, warning):
    assert parsed("規約|" + text).warnings == (warning,)


def test_markdown_gives_its_own_lines_and_the_numbers_that_it_changes():
    text = "---|title: 規約|---|## 第1条 目的||1. 置く。|2. 守る。|2. 払う。||## 第3条 休日||1. 休む。|1. 働く。"
    assert parsed(text, "a.md").warnings == (
        "numbers read as Markdown shows them, not as typed: 2 as 3 (line 8)",
        "articles missing from the numbering: 第2条 (before line 10)",
    )
