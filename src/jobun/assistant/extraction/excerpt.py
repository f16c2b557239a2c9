"""The shortest passage around the focus that reads correctly, and what qualifies it."""

import re
from collections.abc import Sequence

from jobun.japanese.logic import Role
from jobun.japanese.parts import parts_of_statute
from jobun.japanese.phrases import Phrase, phrases
from jobun.japanese.sentences import outermost, parentheses, split_sentences
from jobun.japanese.span import Span
from jobun.statute.model import Provision

LONGEST_ANSWER = 149
"""About four lines on a phone."""
ELLIPSIS = "…"
_GAP_COST = 3
_EXCLUSION = re.compile("を除く|を除き|に限る|に限り|この限りでない")
_ONLY_NAMES = re.compile(
    "（(?:(?:(?:明治|大正|昭和|平成|令和)[^（）。]*号。?)?(?:(?:以下|[第次])[^（）。]*(?:という|同じ)。)?"
    "|その[^（）。]*端数[^（）。]*。)）"
)
"""A parenthesis that only gives a name or a law's number, or says how to round."""
_SCOPE_OF_NAME = re.compile("[^。]*(?:という|同じ)。")
_OF_POSITIONS = re.compile("(?:[条項号段]|ただし書)(?:の[一二三四五六七八九十]+)*(?:まで)?(?:の規定)?(?:を除く|に限る)")
_BOUND = re.compile(r"分の\||.*と\|[しす]|.*\|(?:もの|こと|とき|ところ|場合|でき|ため)")
_BARE_EXCLUSION = re.compile("[^、。（）\n]{1,80}を除(?:き|くほか|いては?)(?=、)")
INTRODUCES_LIST = re.compile("次の各号|次に掲げる|左の各号|左に掲げる|次のとおり|次に定める|各号に|[次左]の表")
_REQUIRES_CONTEXT = re.compile("この限りでない|同様とする")


class Excerpt:
    """Pieces of one provision, taken in order of need until the room runs out."""

    def __init__(self, provision: Provision, room: int = LONGEST_ANSWER) -> None:
        self.provision = provision
        self.pieces: list[Span] = []
        self._room = room
        self._asides = parentheses(provision.text[:20_000])

    @property
    def room(self) -> int:
        return self._room - _cost(self.pieces)

    def take_whole(self, span: Span) -> bool:
        """Takes the span with every parenthesis that says more than a name, if it fits."""
        text = self.provision.text
        return self._try(_between(span, [one for one in self._asides if _ONLY_NAMES.fullmatch(one.of(text))]))

    def take(self, span: Span, keep: Span | None = None) -> bool:
        """Takes the span without its parentheses, if it fits. A parenthesis that holds `keep` stays."""
        return self._try(_between(span, [one for one in self._asides if not (keep and keep.overlaps(one))]))

    def take_around(self, span: Span, core: Span, most: int) -> None:
        """Takes as many whole phrases of the span as fit in `most` characters, outwards from `core`."""
        floor = max(0, self.room - most)
        near = Span(max(span.start, core.start - 400), min(span.end, core.end + 400))
        found = unbreakable(phrases(self.provision.text, near))
        after = [one for one in found if one.end > core.end]
        before = [one for one in reversed(found) if one.start < core.start]
        self._try([core])
        for side in (after[:4], before, after[4:]):
            for phrase in side:
                if self.room - min(phrase.length, 12) < floor or not self.take(phrase, core):
                    break

    def restore_asides(self) -> None:
        """Puts back the parentheses that fit, but for those that only give a law's number or a short name."""
        text = self.provision.text
        cut = [aside for aside in self._asides if any(piece.end == aside.start for piece in self.pieces)]
        for aside in sorted(cut, key=lambda span: (not excludes(span.of(text)), span.length)):
            if not _ONLY_NAMES.fullmatch(aside.of(text)):
                self._try([aside])

    def _try(self, spans: Sequence[Span]) -> bool:
        joined = merged([*self.pieces, *spans], self.provision.text)
        if fits := _cost(joined) <= self._room:
            self.pieces = list(joined)
        return fits


def excerpt(
    provision: Provision, foci: Sequence[Span], room: int = LONGEST_ANSWER, lead: Sequence[Span] = ()
) -> list[Span]:
    """The pieces to quote. The lead and the first focus are always among them; the other foci are runners-up."""
    chosen = Excerpt(provision, max(room, _cost(lead)))
    chosen.pieces = list(lead)
    focus, *others = foci
    sentence = sentence_at(provision, focus)
    _take_clause(chosen, focus, room * 2 // 3)
    for table in provision.tables:
        # One row alone would read as the whole answer.
        if table.span.covers(focus):
            chosen.take(Span(table.rows[min(1, len(table.rows) - 1)][0].start, table.span.end))
    needs_lead = focus.start >= provision.lead.end or _REQUIRES_CONTEXT.search(sentence.of(provision.text))
    governing = governing_sentence(provision, sentence) if needs_lead else sentence
    clauses = parts_of_statute(provision.text, governing)
    if clauses and not chosen.take(clauses[-1].span):
        chosen.take_around(clauses[-1].span, last_phrase(provision, clauses[-1].span), 30)
    for other in others:
        _take_clause(chosen, other, 50)
    if provision.items and INTRODUCES_LIST.search(governing.of(provision.text)):
        _take_items(chosen, focus)
    chosen.take(sentence, focus)
    for _, span in sorted(clauses, key=lambda part: (part.role is not Role.TOPIC, -part.span.start)):
        chosen.take(span)
    chosen.restore_asides()
    return chosen.pieces or [focus]


def room_beside(pieces: Sequence[Span]) -> int:
    """What is left of an answer once these pieces of another provision are in it."""
    return LONGEST_ANSWER - _cost(pieces) - _GAP_COST


def sentence_at(provision: Provision, span: Span) -> Span:
    """The sentence that holds the span; in a list, with its item's label."""
    text = provision.text
    line_end = text.find("\n", span.start)
    line = Span(text.rfind("\n", 0, span.start) + 1, len(text) if line_end < 0 else line_end)
    return next((one for one in split_sentences(text, line) if one.end > span.start), span)


def qualifications(provision: Provision, pieces: Sequence[Span]) -> list[Span]:
    """Each ただし書 of the lead or of a quoted item, and each exclusion in a quoted sentence."""
    text = provision.text
    quoted = {sentence_at(provision, piece) for piece in pieces}
    bodies = [item.body for item in provision.items if any(item.body.overlaps(piece) for piece in pieces)]
    found = [
        part.span
        for stretch in (provision.lead, *bodies)
        for part in parts_of_statute(text, stretch)
        if part.role is Role.EXCEPTION
    ]
    for sentence in quoted:
        asides = [span.shifted(sentence.start) for span in parentheses(sentence.of(text))]
        found += [_with_its_noun(text, one) for one in asides if excludes(one.of(text))]
        found += [Span(*clause.span()) for clause in _BARE_EXCLUSION.finditer(text, *sentence)]
    # A ただし書 that ends in a list is nothing without it.
    found = [
        Span(span.start, len(text))
        if span.end == provision.lead.end and INTRODUCES_LIST.search(span.of(text))
        else span
        for span in found
    ]
    return outermost(sorted(found, key=lambda span: (span.start, -span.end)))


def excludes(aside: str) -> bool:
    """Whether a parenthesis leaves out people or cases; not where it only bounds a name or a citation."""
    return bool(_EXCLUSION.search(_OF_POSITIONS.sub("", _SCOPE_OF_NAME.sub("", aside))))


def ends_mid_list(provision: Provision, pieces: Sequence[Span]) -> bool:
    """Whether the pieces speak of a list or table and leave out some of it."""
    speaks_of_list = INTRODUCES_LIST.search(joined(provision.text, pieces))
    quoted = [any(item.span.overlaps(piece) for piece in pieces) for item in provision.items if not item.depth]
    rows = [Span(row[0].start, row[-1].end) for table in provision.tables for row in table.rows]
    quoted += [any(row.overlaps(piece) for piece in pieces) for row in rows]
    return bool(speaks_of_list or any(quoted)) and not all(quoted)


def drops_a_condition(provision: Provision, pieces: Sequence[Span]) -> bool:
    """Whether a quoted sentence has a requisite that the pieces leave out."""
    sentences = {sentence_at(provision, piece) for piece in pieces}
    parts = [part for sentence in sentences for part in parts_of_statute(provision.text, sentence)]
    return any(role is Role.REQUISITE and not any(span.overlaps(piece) for piece in pieces) for role, span in parts)


def joined(text: str, pieces: Sequence[Span]) -> str:
    return ELLIPSIS.join(" ".join(piece.of(text).split("\n")) for piece in pieces)


def _between(span: Span, asides: Sequence[Span]) -> list[Span]:
    edges = [span.start, *(edge for one in asides if span.covers(one) for edge in one), span.end]
    return list(map(Span, edges[::2], edges[1::2]))


def _take_clause(chosen: Excerpt, focus: Span, most: int) -> None:
    provision = chosen.provision
    sentence = sentence_at(provision, focus)
    clause = next((span for _, span in parts_of_statute(provision.text, sentence) if span.covers(focus)), sentence)
    if clause.length > most or not chosen.take(clause, focus):
        chosen.take_around(clause, focus, most)


def _take_items(chosen: Excerpt, focus: Span) -> None:
    """The whole list where it fits; else, unless one item is the answer, the items from the top."""
    provision = chosen.provision
    if chosen.take(Span(provision.items[0].span.start, provision.items[-1].span.end), focus):
        return
    for item in provision.items[:40]:
        if not item.depth and not (
            chosen.take(item.span, focus) or chosen.take(Span(item.span.start, item.body.end), focus)
        ):
            break


def governing_sentence(provision: Provision, sentence: Span) -> Span:
    """The sentence that introduces a list, or the one that a ただし書 qualifies."""
    earlier = [one for one in provision.sentences if one.start < sentence.start] or [sentence]
    introducing = [one for one in earlier if INTRODUCES_LIST.search(one.of(provision.text))]
    return introducing[-1] if introducing and sentence.start >= provision.lead.end else earlier[0]


def unbreakable(found: Sequence[Phrase]) -> list[Span]:
    """Phrases joined where a cut would garble them: 者と|しての, 四分の|三, 定める|もの."""
    spans: list[Span] = []
    for before, phrase in zip([None, *found], found, strict=False):
        is_bound = (
            before and not before.has_comma and _BOUND.match(f"{before.words[-1:]}{before.ending}|{phrase.words}")
        )
        spans.append(Span(spans.pop().start if is_bound else phrase.span.start, phrase.span.end))
    return spans


def last_phrase(provision: Provision, clause: Span) -> Span:
    found = unbreakable(phrases(provision.text, Span(max(clause.start, clause.end - 60), clause.end)))
    last = found[-1] if found else clause
    return Span(last.start - 2, last.end) if provision.text.startswith("この限り", last.start - 2) else last


def _with_its_noun(text: str, aside: Span) -> Span:
    before = text[max(0, aside.start - 20) : aside.start]
    noun = re.search("(?:[一-龥ァ-ヶー]+|とき|もの)$", before)
    return Span(aside.start - (len(noun[0]) if noun else 0), aside.end)


def merged(spans: Sequence[Span], text: str) -> tuple[Span, ...]:
    runs: list[Span] = []
    for span in sorted(span for span in spans if span.length > 0):
        if runs and not text[runs[-1].end : span.start].strip():
            runs[-1] = Span(runs[-1].start, max(runs[-1].end, span.end))
        else:
            runs.append(span)
    return tuple(runs)


def _cost(pieces: Sequence[Span]) -> int:
    return sum(piece.length for piece in pieces) + _GAP_COST * max(0, len(pieces) - 1)
