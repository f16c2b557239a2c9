"""Reads the body of a law line by line, offering each line to the steps that may take it."""

import re

from jobun.statute.builder import LawBuilder
from jobun.statute.readers import cues
from jobun.statute.readers.articles import take_article, take_caption, take_division
from jobun.statute.readers.asides import take_commentary, take_history, take_signature, take_subheading
from jobun.statute.readers.cursor import Cursor
from jobun.statute.readers.drafts import Draft
from jobun.statute.readers.headings import SUPPLEMENT
from jobun.statute.readers.lines import Break, Line
from jobun.statute.readers.paragraphs import take_listed, take_proviso, take_unlabelled
from jobun.statute.readers.reading import listed


def read_body(lines: list[Line], law: LawBuilder) -> tuple[set[int], list[str]]:
    """Reads the lines into `law`, and gives those that were dropped as subheadings, and warnings."""
    # Each step says whether it took the line.
    steps = (
        _take_supplement,
        _take_appendix,
        take_commentary,
        take_history,
        take_signature,
        take_division,
        take_caption,
        take_article,
        take_subheading,
        take_listed,
        take_proviso,
    )
    at = Cursor(lines, law)
    while at.index < len(lines):
        line = lines[at.index]
        if line.cells or not any(step(at, line) for step in steps):
            take_unlabelled(at, line)
        at.index += 1
    at.close()
    return at.subheadings, [warning for found in at.doubts.items() for warning in listed(*found)]


def _take_supplement(at: Cursor, line: Line) -> bool:
    found = SUPPLEMENT.fullmatch(line.text)
    if not found or (line.text == "附則" and at.is_mid_sentence(line) and cues.carries_on(at.peek())):
        return False
    law = found["law"] or ""
    is_numbered = re.search("年.*(?:号|法律|令|規則|条例)", law)
    at.open_supplement(law if is_numbered else "", excerpt=bool(found["excerpt"]) or law == "抄")
    return True


def _take_appendix(at: Cursor, line: Line) -> bool:
    if not cues.is_appendix(line):
        return False
    own = line.text.lstrip("（(【〔").startswith("附則")
    certain = line.heading or re.search("関係[）)]", line.text)
    if not certain and (cues.carries_on(at.peek()) or (line.break_ is Break.WRAPPED and not at.finished)):
        return False
    quoted = at.draft and at.draft.number and (at.draft.has_table or at.draft.amends)
    if quoted and not (own or certain) and at.scope_end() < len(at.lines):
        return False
    at.close()
    if not own and at.scope_end() == len(at.lines):
        if at.law.scope:
            at.article = ()  # the main provisions do not go on after a 附則
        at.law.close_supplements()
    at.draft = Draft(caption=line.text)
    return True
