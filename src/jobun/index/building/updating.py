"""Brings a library's national laws up to date with e-Gov."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from jobun.errors import JobunError
from jobun.index.building.adding import Job, add_jobs
from jobun.index.building.editing import Editor
from jobun.index.building.report import AddReport, Progress
from jobun.statute.egov import EGov, Revision, UnreachableError
from jobun.statute.identity import is_egov_id
from jobun.statute.model import LawInfo

_PAUSE_SECONDS = 0.1


def update(editor: Editor, law_ids: Sequence[str], today: date, progress: Progress | None) -> AddReport:
    """Without ids, every law that came from e-Gov."""
    stored = editor.before.revisions
    asked = [[volume.info for volume in stored[law_id]] for law_id in law_ids or sorted(stored)]
    national = [held for held in asked if is_egov_id(held[0].law_id) and not held[0].sample]
    notes = [f"{len(asked) - len(national)} not from e-Gov, and left as they are"] if len(national) < len(asked) else []
    withdrawn: list[LawInfo] = []

    def jobs(egov: EGov) -> Iterator[Job | str]:
        for count, held in enumerate(national):
            if progress:
                progress(count, len(national), held[-1].title)
            try:
                listed = egov.revisions(held[0].law_id)
                if any(revision.repealed for revision in listed[-1:]):
                    notes.append(f"{held[-1].title} has been repealed; `jobun remove {held[0].law_id}` takes it out")
                for revision in _wanted(held, listed, today):
                    time.sleep(_PAUSE_SECONDS)
                    yield Job(egov.download(revision.revision_id))
                withdrawn.extend(_withdrawn(held, listed))
            except JobunError as error:
                yield f"{held[-1].title}: {error}"
                if isinstance(error, UnreachableError):
                    return
            time.sleep(_PAUSE_SECONDS)

    with EGov() as egov:
        # Downloads set the pace, so one process keeps up.
        report = add_jobs(editor, jobs(egov), 1, lambda done, title: None)
    arrived = {added.law.law_id for added in report.laws}
    for law in withdrawn:
        if law.law_id in arrived:
            editor.remove(law)
            notes.append(f"{law.title}: the revision of {law.revision} was removed, for e-Gov now gives it another day")
    return replace(report, notes=(*report.notes, *notes))


def _wanted(held: Sequence[LawInfo], listed: Sequence[Revision], today: date) -> list[Revision]:
    """All since the text that the library has for today. Future ones are fetched again, for they get amended too."""
    by_day = {revision.in_force or date.min: revision for revision in listed}  # a day's last holds all its changes
    withdrawn = _withdrawn(held, listed)
    have = {law.revision or date.min: law.amendment_id for law in held if law not in withdrawn}
    in_force = max((day for day in by_day if day <= today), default=today)
    since = max((day for day in have if date.min < day <= today), default=in_force)
    return [
        revision
        for day, revision in by_day.items()
        if day >= since and (day > today or day not in have or have[day] not in ("", revision.amendment_id))
    ]


def _withdrawn(held: Sequence[LawInfo], listed: Sequence[Revision]) -> list[LawInfo]:
    """Until an order fixes the day, e-Gov files an amendment under the last possible one, and then moves it."""
    days = {revision.in_force for revision in listed}
    amendments = {revision.amendment_id for revision in listed if revision.amendment_id}
    return [law for law in held if law.revision not in days and law.amendment_id in amendments]
