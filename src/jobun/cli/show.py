"""`jobun show` and `jobun refs`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from jobun.cli.options import AsOfOption, JsonOption, LibraryOption
from jobun.cli.printing import CHANGE_NAMES, RELATION_NAMES, marked, print_json, say

if TYPE_CHECKING:
    from jobun.index.browsing.linked import Cited, LinkedParagraph, Located
    from jobun.statute.model import LawInfo, Provision

app = typer.Typer()

_STANDINGS = {"deleted": "削除", "missing": "該当する条文なし", "absent": "未収録", "former": "改正前・改正法の条文"}
_BACKLINKS = {
    "overrides": "この規定に優先する定め",
    "rewords": "この規定を読み替える条文",
    "applies": "この規定を準用する条文",
    "fills": "この規定の委任を受けた条文",
    "cites": "この規定を引用する条文",
    "uses_term": "ここで定義された用語を使う条文",
}
_MOST_LISTED = 12
_LONGEST_GLOSS = 120


@app.command()
def show(
    citation: Annotated[
        list[str], typer.Argument(metavar="CITATION", help="Such as 国民年金法12条4項, a range or a list.")
    ],
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Print a provision with what it cites and what cites it."""
    from jobun.index.browsing.linked import linked_provision
    from jobun.index.browsing.linked_json import provision_json
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    with Library.open(library) as opened:
        linked = linked_provision(opened.shelf(None if as_of is None else parse_date(as_of)), " ".join(citation))
    if as_json:
        print_json(provision_json(linked))
        return
    for place, (law, paragraphs) in enumerate(groupby(linked.paragraphs, lambda one: one.entry.law)):
        own = [member.key for member in linked.members if member.law == law]
        if place:
            say()
        _print_law(law, linked.key if len(own) == len(linked.members) else "、".join(own), list(paragraphs))


@app.command()
def refs(
    law: Annotated[str, typer.Argument(metavar="LAW", help="A title, short title, number or id.")],
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Print a law's references; with --json, one line a paragraph with every kind of link."""
    from jobun.index.browsing.linked import linked_paragraph
    from jobun.index.browsing.linked_json import paragraph_json
    from jobun.index.browsing.lookup import find_law
    from jobun.index.library import Library
    from jobun.statute.dates import parse_date

    with Library.open(library) as opened:
        shelf = opened.shelf(None if as_of is None else parse_date(as_of))
        for entry in shelf.entries(find_law(shelf, law)):
            paragraph = linked_paragraph(shelf, entry)
            if as_json:
                print_json(paragraph_json(paragraph))
                continue
            for cited in paragraph.references:
                say(f"{entry.provision.key}\t{cited.mention.of(entry.provision.text)}\t{_targets(cited)}")


def _print_law(law: "LawInfo", keys: str, paragraphs: "list[LinkedParagraph]") -> None:
    from jobun.index.browsing.rereading import text_notices
    from jobun.statute.cells import spelled_out
    from jobun.statute.citation import display
    from jobun.statute.citation_lists import display_list
    from jobun.statute.force import force_in_japanese, provisional_in_japanese, repeal_in_japanese
    from jobun.statute.links import egov_url

    force = force_in_japanese(law)
    say(f"{law.title} {display_list(keys)}{force and f'（{force}）'}", bold=True)
    for warning in filter(None, (repeal_in_japanese(law), provisional_in_japanese(law))):
        say(f"※ {warning}")
    if law.sample:
        say("※ これは動作確認用の架空の条例です。実在の法令ではありません。")
    for paragraph in paragraphs:
        provision = paragraph.entry.provision
        say(f"\n{display(provision.key)}{f'（{provision.caption}）' if provision.caption else ''}", bold=True)
        say(_indented(spelled_out(provision.text, provision.tables), provision))
        for notice in text_notices(law, provision):
            say(f"※ {notice}")
        for heading, lines in _sections(paragraph):
            if lines:
                say(f"\n  {heading}", bold=True)
                say("\n".join("    " + line.replace("\n", "\n      ") for line in lines))
    if url := egov_url(law, paragraphs[0].entry.provision):
        say(f"\n{url}")


def _indented(text: str, provision: "Provision") -> str:
    """A bullet has no label to tell its depth by. `text` has the lines of the provision's own."""
    lines = text.split("\n")
    at = done = 0
    for item in (one for one in provision.items if one.body.start == one.span.start):
        at, done = at + provision.text.count("\n", done, item.span.start), item.span.start
        lines[at] = "\u3000" * (item.depth + 1) + lines[at]
    return "\n".join(lines)


def _sections(paragraph: "LinkedParagraph") -> Iterator[tuple[str, list[str]]]:
    from jobun.resolver.model import Relation

    entry, text = paragraph.entry, paragraph.entry.provision.text
    yield "今後の改正", list(_coming(paragraph))
    yield "引用している条文", [_reference(cited, text) for cited in paragraph.references]
    yield "ここで定義する用語", [f"{one.term}：{_gloss(one.phrase.of(text))}" for one in entry.links.definitions]
    yield "定義された用語", list(_terms(paragraph))
    yield "委任", list(_delegations(paragraph))
    yield (
        "読替え後の条文（【】内を機械的に置き換えたもので、原文ではありません）",
        list(_derived(paragraph)),
    )
    for relation, heading in _BACKLINKS.items():
        links = paragraph.linked_from(Relation(relation))
        names = [_name(link.law, link.provision, entry.law) for link in links]
        yield heading, [_listed(names, every=relation == "overrides")] if names else []


def _coming(paragraph: "LinkedParagraph") -> Iterator[str]:
    from jobun.statute.citation import display
    from jobun.statute.force import day_in_japanese, is_provisional

    for change in paragraph.coming:
        moved = f"（{display(change.after.key)}へ）" if change.after and change.after.key != change.key else ""
        day = day_in_japanese(change.law) if is_provisional(change.law) else change.law.revision
        yield f"{day} {CHANGE_NAMES[change.kind]}{moved}\n{change.notice()}\n{marked(change)}"


def _terms(paragraph: "LinkedParagraph") -> Iterator[str]:
    for term in paragraph.terms:
        yield f"{term.term} → {_target(term.definition)}" + (f"：{_gloss(term.meaning.text)}" if term.meaning else "")


def _delegations(paragraph: "LinkedParagraph") -> Iterator[str]:
    entry = paragraph.entry
    for one in paragraph.delegations:
        orders = _listed(_name(order.law, order.provision.key, entry.law) for order in one.filled_by)
        yield f"{one.delegation.span.of(entry.provision.text)} → {orders or '収録した法令の中には見つかりません'}"


def _derived(paragraph: "LinkedParagraph") -> Iterator[str]:
    for derived in paragraph.derived:
        text = "".join(f"【{piece.text}】" if piece.derived else piece.text for piece in derived.pieces)
        yield f"{_name(derived.entry.law, derived.entry.provision.key, paragraph.entry.law)}\n{text}"


def _reference(cited: "Cited", text: str) -> str:
    relation = f"［{RELATION_NAMES[cited.relation]}］" if cited.relation in RELATION_NAMES else ""
    referent = f"\n「{_gloss(cited.referent.text)}」" if cited.referent else ""
    return f"{relation}{cited.mention.of(text)} → {_targets(cited)}{referent}"


def _targets(cited: "Cited") -> str:
    return _listed(map(_target, cited.targets)) or "（特定できません）"


def _target(located: "Located") -> str:
    from jobun.statute.citation import display

    target = located.target
    standing = f"（{_STANDINGS[located.standing]}）" if located.standing in _STANDINGS else ""
    return (target.law or target.law_number) + display(target.provision) + target.part + standing


def _name(law: "LawInfo", key: str, beside: "LawInfo") -> str:
    from jobun.statute.citation import display

    return ("" if law.law_id == beside.law_id else law.title) + display(key)


def _listed(names: Iterable[str], *, every: bool = False) -> str:
    unique = list(dict.fromkeys(names))
    shown = unique if every else unique[:_MOST_LISTED]
    return "、".join(shown) + (f" ほか{len(unique) - len(shown)}件" if len(shown) < len(unique) else "")


def _gloss(text: str) -> str:
    line = text.replace("\n", "　")
    return line if len(line) <= _LONGEST_GLOSS else line[:_LONGEST_GLOSS] + "…"
