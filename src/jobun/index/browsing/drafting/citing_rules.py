"""Which text of an amended law each reference of some rules cites: the old one, or the new one already."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from jobun.index.browsing.checking import Basis
from jobun.index.browsing.drafting.counterparts import Counterpart, Counterparts
from jobun.index.browsing.drafting.matching import Matching
from jobun.index.browsing.drafting.views import View
from jobun.index.browsing.drafting.wording import reaches, subjects
from jobun.resolver.lists import Pointer
from jobun.resolver.model import State
from jobun.resolver.pointers import Passage, find_passages
from jobun.statute.model import Law


@dataclass(frozen=True, slots=True)
class Earlier:
    """A text of the rules before the one that is checked."""

    law: Law
    cites_old_text: bool
    """If that is not known, what looks mended since may have been mended for an earlier amendment."""


@dataclass(frozen=True, slots=True)
class RulesReader:
    matching: Matching
    old: View
    new: View

    def read(
        self, rules: Law, passages: Sequence[Passage], earlier: Earlier | None
    ) -> tuple[Basis, dict[Pointer, Counterpart], Container[Pointer]]:
        """What is known of the rules, what each position was, and the earlier positions that were taken out."""
        pointers = [(passage, pointer) for passage in passages for pointer in passage.pointers]
        mended: set[Pointer] = set()
        if earlier:
            before = Counterparts(Matching(earlier.law, rules), find_passages(earlier.law)[1], passages)
            mended = {one for one, its in before.of.items() if not its.is_untouched and self._is_mended(its, one)}
            if mended and earlier.cites_old_text:
                known = {one: its for one, its in before.of.items() if its.is_untouched or one in mended}
                unsure = {pointer: Counterpart(passage, pointer, is_sure=False) for passage, pointer in pointers}
                return Basis.EARLIER_TEXT, unsure | known, before.dropped
        is_sure = not mended and not any(self._is_only_in_new_text(pointer) for _, pointer in pointers)
        same = {pointer: Counterpart(passage, pointer, is_sure=is_sure) for passage, pointer in pointers}
        return Basis.ASSUMED if is_sure else Basis.SEEMS_MENDED, same, ()

    def _is_mended(self, before: Counterpart, pointer: Pointer) -> bool:
        named = subjects(before.pointer.form, self.old.places(before.pointer))
        wanted = [heir for place in named for heir in self.matching.heirs(place)]
        return bool(wanted) and wanted != named and reaches(pointer.form, self.new.places(pointer), wanted)

    def _is_only_in_new_text(self, pointer: Pointer) -> bool:
        old, new = ({view.outline.state(place) for place in view.places(pointer)} for view in (self.old, self.new))
        return State.MISSING in old and new == {State.FOUND}
