"""Checks a reading against its source, knowing nothing of how it was made.

Readers keep the order of the text. So, spaces and brackets aside, the law's words must be the lines' words one after
another, less the number that opens a line where a division or a provision starts.
"""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator
from itertools import groupby

from jobun.statute.model import Law
from jobun.statute.readers.cues import is_listed
from jobun.statute.readers.headings import SUPPLEMENT, marked_words
from jobun.statute.readers.lines import DIVISIONS, Line
from jobun.statute.readers.reading import Reading, listed, quoted

_FURNITURE = re.compile(r"[\s（）()【】〔〕＜＞<>〈〉《》［］\[\]:：.．]+")
_PROSE = re.compile("。(?![）)」])|は、")
_LOOKED_AHEAD = 2000
_SURE_LENGTH = 8
"""A shorter line could be found further on by chance."""
_PREAMBLE = "前文"


def account(law: Law, front: list[Line], body: list[Line], subheadings: Container[int]) -> Reading:
    """`front` is the title page with the contents; `subheadings` are the lines of `body` that were dropped as such."""
    words, starts = _words(law)
    bare = [*(_bare(line.text) for line in body), ""]
    places: dict[str, str] = {}
    lost = list(_lost_in_front(law, front))
    cursor = 0
    for index, line in enumerate(body):
        whole, opens = bare[index], cursor in starts
        if index in subheadings or (opens and SUPPLEMENT.fullmatch(line.text)):
            lost.append(False)
            continue
        forms = [whole]
        if line.labels or marked_words(line.text):
            forms.append(_bare(line.labels[0].body if line.labels else marked_words(line.text)))
            if not forms[1] and words.startswith(bare[index + 1], cursor):
                forms.reverse()  # a number alone on its line, above words that start with the same digit
        taken = next((form for form in (forms if opens else [whole]) if words.startswith(form, cursor)), None)
        for form in forms if taken is None else ():
            found = words.find(form, cursor, cursor + len(form) + _LOOKED_AHEAD) if len(form) >= _SURE_LENGTH else -1
            if found >= 0 and (form == whole or found in starts):
                cursor, taken = found, form
                break
        lost.append(taken is None)
        if taken is not None:
            # Provisions without text start where the next does, but each has its own line.
            waiting = starts.get(cursor, deque())
            while waiting:
                is_new = waiting[0] not in places
                places.setdefault(waiting.popleft(), line.place)
                if is_new and not taken:
                    break
            cursor += len(taken)
    return Reading(law, tuple(listed("words left out", list(_runs([*front, *body], lost)))), places)


def _bare(text: str) -> str:
    return _FURNITURE.sub("", text)


def _words(law: Law) -> tuple[str, dict[int, deque[str]]]:
    """All that the law says after its preamble, and where each piece starts, with the keys of those provisions."""
    words: list[str] = []
    starts: dict[int, deque[str]] = defaultdict(deque)
    length = 0
    for key, text in _pieces(law):
        starts[length] += [key] if key else []
        words.append(_bare(text))
        length += len(words[-1])
    return "".join(words), {length: deque(), **starts}


def _pieces(law: Law) -> Iterator[tuple[str, str]]:
    waiting = deque(law.divisions)
    parents = {division.key: division.parent for division in law.divisions}
    filled = set()
    for key in {provision.division for provision in law.provisions}:
        while key:
            filled.add(key)
            key = parents[key]
    opened, before = {""}, None
    for provision in law.provisions:
        if provision.key == _PREAMBLE:
            continue
        # Divisions that hold nothing (第五章　削除) may also close the main provisions.
        closes = not provision.number or (before and before.scope != provision.scope)
        while waiting and (provision.division not in opened or (closes and waiting[0].key not in filled)):
            opened.add(waiting[0].key)
            yield "", waiting.popleft().title
        goes_on = provision.article and before and before.article_key == provision.article_key
        if not (goes_on and before and provision.caption == before.caption and provision.number > 1):
            yield provision.key, provision.caption
        yield provision.key, provision.text
        before = provision
    yield from (("", division.title) for division in waiting)


def _lost_in_front(law: Law, front: list[Line]) -> Iterator[bool]:
    """A title page and the contents are furniture. A sentence is not, nor is a list that follows one."""
    kept = _bare(law.enactment + "".join(one.text for one in law.provisions[:1] if one.key == _PREAMBLE))
    after_prose = False
    for line in front:
        is_prose = bool(_PROSE.search(line.text)) and _bare(line.text) not in _bare(law.info.title)
        in_list = after_prose and is_listed(line) and not line.label("条" + DIVISIONS)
        yield (is_prose or in_list) and _bare(line.text) not in kept
        after_prose = line.text.endswith("。") or in_list


def _runs(lines: list[Line], lost: list[bool]) -> Iterator[str]:
    for is_lost, run in groupby(zip(lines, lost, strict=True), lambda pair: pair[1]):
        first, *others = (line for line, _ in run)
        if is_lost:
            until = f" to {others[-1].place}" if others and others[-1].place != first.place else ""
            yield f"{quoted(first.text)} ({first.place}{until})"
