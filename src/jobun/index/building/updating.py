"""Brings a library's national laws up to date with e-Gov."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from jobun.errors import JobunError
from jobun.index.building.adding import Job, add_jobs
from jobun.index.building.editing import Editor, repacked
from jobun.index.building.report import AddReport, Progress
from jobun.statute.egov import EGov, Revision, UnreachableError
from jobun.statute.force import repeal_in_english, with_facts_of
from jobun.statute.identity import is_egov_id
from jobun.statute.model import READER_VERSION, LawInfo

_PAUSE_SECONDS = 0.1


def update(editor: Editor, law_ids: Sequence[str], today: date, progress: Progress | None) -> AddReport:
    """Without ids, every law that came from e-Gov."""
    stored = editor.revisions()
    asked = [stored[law_id] for law_id in law_ids or sorted(stored)]
    national = [held for held in asked if is_egov_id(held[0].law_id) and not held[0].sample]
    notes = [f"{len(asked) - len(national)} not from e-Gov, and left as they are"] if len(national) < len(asked) else []
    histories: list[tuple[list[LawInfo], list[Revision]]] = []

    def jobs(egov: EGov) -> Iterator[Job | str]:
        for count, held in enumerate(national):
            if progress:
                progress(count, len(national), held[-1].title)
            try:
                listed = _with_repeal(egov.revisions(held[0].law_id))
                histories.append((held, listed))
                for revision in _wanted(held, listed, today):
                    time.sleep(_PAUSE_SECONDS)
                    yield Job(egov.download(revision.revision_id), listed=revision.info)
            except JobunError as error:
                yield f"{held[-1].title}: {error}"
                if isinstance(error, UnreachableError):
                    return
            time.sleep(_PAUSE_SECONDS)

    with EGov() as egov:
        # Downloads set the pace, so one process keeps up.
        report = add_jobs(editor, jobs(egov), 1, lambda done, title: None)
    for held, listed in histories:
        notes += _remove_moved(editor, held, listed, today)
    stored = editor.revisions()
    for held, listed in histories:
        notes += _record_repeal(editor, stored[held[0].law_id][-1], listed)
    return replace(report, notes=(*report.notes, *notes))


def _with_repeal(listed: list[Revision]) -> list[Revision]:
    """e-Gov may note a repeal on the last revision alone."""
    repeal = listed[-1].info.repeal if listed else None
    return [replace(one, info=replace(one.info, repeal=repeal)) for one in listed] if repeal else listed


def _wanted(held: Sequence[LawInfo], listed: Sequence[Revision], today: date) -> list[Revision]:
    """All that the library lacks or has in another issue, from its oldest text on."""
    by_day = {revision.in_force or date.min: revision for revision in listed}  # a day's last holds all its changes
    have = {law.revision or date.min: law for law in held}
    in_force = max((day for day in by_day if day <= today), default=today)
    since = min([in_force, *(day for day in have if day > date.min)])
    return [
        revision
        for day, revision in by_day.items()
        if day >= since and (day not in have or _is_stale(have[day], revision.info, today))
    ]


def _is_stale(held: LawInfo, listed: LawInfo, today: date) -> bool:
    """e-Gov reissues a revision under the same id. Where it gives no time of issue, a coming one may have changed."""
    if (held.revision or today) > today and not listed.updated:
        return True
    if held.revision and not held.amendment_id:  # the user's own file for that day
        return False
    is_reissued = listed.updated is not None and with_facts_of(held, listed) != held
    return is_reissued or held.amendment_id != listed.amendment_id or held.reader_version < READER_VERSION


def _remove_moved(editor: Editor, held: Sequence[LawInfo], listed: Sequence[Revision], today: date) -> Iterator[str]:
    """Until an order fixes the day, e-Gov files an amendment under the last possible one, and then moves it."""
    days = {revision.in_force for revision in listed}
    for law in (one for one in held if one.amendment_id and one.revision not in days):
        # An amendment may come into force in steps. The old text stays until the last of them, or a later one, is here.
        steps = [place for place, one in enumerate(listed) if one.info.amendment_id == law.amendment_id]
        if steps and any(editor.held(one.info) for one in listed[steps[-1] :]):
            editor.remove(law)
            yield f"{law.title}: the revision of {law.revision} was removed, for e-Gov now gives it another day"
        elif not steps and (law.revision or today) > today:
            # Only e-Gov's own copy has a time of issue. Any other may be the user's draft, and their only one.
            if law.updated and any(editor.held(one.info) for one in listed):
                editor.remove(law)
                yield f"{law.title}: the coming revision of {law.revision} was removed, for e-Gov no longer lists it"
                continue
            command = f"jobun remove {law.law_id} --revision {law.revision}"
            yield f"{law.title}: e-Gov no longer lists the revision of {law.revision}; `{command}` takes it out"


def _record_repeal(editor: Editor, newest: LawInfo, listed: Sequence[Revision]) -> Iterator[str]:
    """Also where no text came with the repeal."""
    repeal = listed[-1].info.repeal if listed else None
    if not repeal:
        return
    law = replace(newest, repeal=repeal)
    volume = editor.held(newest)
    if volume and newest.repeal != repeal:
        editor.put(repacked(editor.stored(volume)._replace(info=law)))
    yield f"{law.title}: {repeal_in_english(law)}; `jobun remove {law.law_id}` takes it out"
