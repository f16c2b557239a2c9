"""Small statutes for tests, written a line a paragraph or item, and their links as plain strings."""

import re

from jobun.resolver.pipeline import resolve
from jobun.statute.builder import LawBuilder, TextBuilder
from jobun.statute.model import LawInfo

ACT = LawInfo("test-act", "架空給付法", "令和元年法律第900号")
ORDER = LawInfo("test-order", "架空給付法施行令", "令和元年政令第900号")
RULES = LawInfo("test-rules", "架空給付法施行規則", "令和元年架空省令第9号")
_LABELS = "一二三四五六七八九"


def draft(source, info=ACT):
    """Lines are `5の2.1 text` (a paragraph), `5:7 削除`, `- text` (the next item), `-- イ text`, `--- (1) text`,
    `| cell | cell`, `# 第1章`, `# 附則 [number]` and `# 別表第一`."""
    law, pending = LawBuilder(), None

    def flush():
        if pending:
            heading, text, rows = pending
            text.close_items()
            text.add_table(rows)
            if isinstance(heading, str):
                law.add_appendix(heading, text)
            else:
                law.add_paragraph(heading[0], heading[1], text, through=heading[2])

    for line in filter(None, map(str.strip, source.split("\n"))):
        mark, _, rest = line.partition(" ")
        if mark == "-":
            count = sum(not item.depth for item in pending[1].items)
            pending[1].add_item(0, f"第{count + 1}号", _LABELS[count], rest)
        elif mark.startswith("--"):
            label, _, body = rest.partition(" ")
            pending[1].add_item(len(mark) - 1, label, label, body)
        elif mark == "|":
            pending[2].append([cell.strip() for cell in rest.split("|")])
        else:
            flush()
            pending = _open(law, mark, rest)
    flush()
    return law.build(info)


def _open(law, mark, rest):
    text = TextBuilder()
    if mark != "#":
        article, through, number = re.fullmatch(r"([0-9の]*)(?::([0-9]+))?(?:\.([0-9]+))?", mark).groups()
        text.add_lead(rest)
        return (
            (re.sub("^([0-9]+)", r"第\1条", article), int(number or 1), f"第{through}条" if through else ""),
            text,
            [],
        )
    if rest.startswith("附則"):
        law.open_supplement(rest[2:].strip(), excerpt=rest != "附則")
    elif rest[-1] in "章節":
        law.open_division(rest, "")
    else:
        law.close_supplements()
        return rest, text, []
    return None


def linked(source, info=ACT):
    law = draft(source, info)
    return {provision.key: (provision, links) for provision, links in zip(law.provisions, resolve(law), strict=True)}


def spelled(target):
    state = "" if target.state in ("found", "outside") else f"[{target.state}]"
    through = f"～{target.through}" if target.through else ""
    return f"{target.law}{target.provision}{through}{'各号' * target.every_item}{target.part}{state}"


def targets(source, key, info=ACT):
    """The targets of each reference, parted by commas; the references, by spaces. `?` is unresolved."""
    _, links = linked(source, info)[key]
    assert not links.problems
    return " ".join(",".join(map(spelled, reference.targets)) or "?" for reference in links.references)
