"""Adds files, folders, archives and downloads to a library. A bad one is named and skipped; the rest go in."""

import os
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from jobun.errors import InputError, JobunError
from jobun.index.building.editing import Editor, packed
from jobun.index.building.namesakes import KEEP_APART, namesake_warnings
from jobun.index.building.report import Added, AddReport, Outcome, Progress
from jobun.index.building.workers import parallel_map
from jobun.index.storage.packing import digest_of
from jobun.index.storage.store import PackedLaw
from jobun.statute.force import is_provisional, repeal_in_english, with_facts_of
from jobun.statute.identity import derived_id, is_egov_id
from jobun.statute.model import LawInfo
from jobun.statute.sources import ParsedLaw, Source, Unreadable, iter_sources, read_laws

_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|^[.~]|\.[A-Za-z0-9]{1,8}$")


@dataclass(frozen=True, slots=True)
class Job:
    source: Source
    revision: date | None = None
    title: str | None = None
    listed: LawInfo | None = None
    """Its line in e-Gov's list of revisions, where it was fetched as the last of its day."""


@dataclass(frozen=True, slots=True)
class _Done:
    added: Added
    digest: str
    law: PackedLaw | None
    """None where the library already has this very text."""


@dataclass(frozen=True, slots=True)
class _Preparer:
    """What a worker does with a file, and what it must know of the library for that."""

    digests: frozenset[str]
    law_ids: Mapping[tuple[str, str], str]
    described: Mapping[tuple[str, date | None, str], LawInfo]
    """The stored revisions that are repealed or have a provisional day, of which a bare file says nothing."""

    def __call__(self, job: Job | str) -> list[_Done] | str:
        """A book of rules gives several laws."""
        if isinstance(job, str):
            return job
        try:
            return [self._prepare(job, law) for law in read_laws(job.source, revision=job.revision, title=job.title)]
        except Exception as error:  # whatever one file sets off must not cost the other thousands
            cause = str(error) if isinstance(error, JobunError) else f"{type(error).__name__}: {error}"
            return cause if cause.startswith(job.source.name) else f"{job.source.name}: {cause}"

    def _prepare(self, job: Job, parsed: ParsedLaw) -> _Done:
        info = parsed.law.info
        if info.law_id == derived_id(info.title, info.number):
            info = replace(info, law_id=self.law_ids.get((info.title, info.number), info.law_id))
        if job.listed and job.listed.updated is not None:
            info = with_facts_of(info, job.listed)
        elif info.updated is None and (held := self.described.get(_revision_id(info))):
            # Without the time of issue, so that `update` fetches e-Gov's own text again.
            info = replace(with_facts_of(info, held), updated=None)
        law = replace(parsed.law, info=info)
        digest = digest_of(law)
        added = Added(job.source.name, law.info, Outcome.ADDED, parsed.articles, len(law.provisions), parsed.warnings)
        return _Done(added, digest, None if digest in self.digests else packed(law))


def add_jobs(
    editor: Editor, jobs: Iterable[Job | str], workers: int | None, progress: Callable[[int, str], None]
) -> AddReport:
    """A string among the jobs is a failure to pass on."""
    held = [volume.info for volume in editor.before.snapshot.volumes]
    law_ids = {(one.title, one.number): one.law_id for one in held}
    prepare = _Preparer(
        editor.digests(), law_ids, {_revision_id(one): one for one in held if one.repeal or one.latest_day}
    )
    under_way: deque[Job | str] = deque()
    sources: dict[tuple[str, date | None], str] = {}
    laws: list[Added] = []
    failures: list[str] = []
    with closing(parallel_map(prepare, _noting(jobs, under_way), _weight, workers)) as results:
        for count, result in enumerate(results, 1):
            job = under_way.popleft()
            if isinstance(result, list) and not all(one.law or editor.has(one.added.law, one.digest) for one in result):
                result = replace(prepare, digests=frozenset())(job)  # an earlier file of this run has replaced it
            if isinstance(result, str):
                failures.append(" ".join(result.splitlines()))
            for done in () if isinstance(result, str) else result:
                if refusal := editor.refusal(done.added.law):
                    failures.append(" ".join(f"{done.added.source}: {refusal}".splitlines()))
                elif isinstance(job, Job) and job.listed:
                    laws.append(_store(editor, done, sources))
                else:
                    added = _superseded(editor, done.added) or _store(editor, done, sources)
                    laws.append(replace(added, warnings=(*added.warnings, *_force_warnings(added.law))))
            editor.commit_if_due()
            progress(count, "" if isinstance(result, str) else result[-1].added.law.title)
    notes = ("the invented sample was removed, since this library now holds real law",) if editor.dropped_sample else ()
    return AddReport(tuple(laws), tuple(failures), notes)


def jobs_of(sources: Sequence[str | Path], revision: date | None, title: str | None) -> Iterator[Job | str]:
    with ExitStack() as stack:
        download = _downloader(stack)
        for source in sources:
            if _is_path(source):
                found = iter_sources(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on ~nobody)
                yield from (str(one) if isinstance(one, Unreadable) else Job(one, revision, title) for one in found)
            else:
                job = download(str(source), revision)
                yield job if isinstance(job, str) else replace(job, title=title)


def check_title(title: str | None, jobs: Iterator[Job | str]) -> Iterator[Job | str]:
    """One title for several laws would make them one law, each replacing the last."""
    if title is None:
        return jobs
    if not title.strip() or len(title) > 500 or not title.replace("\u3000", " ").isprintable():
        raise InputError("a title is one line of 1 to 500 characters")
    first = next(jobs)
    if next(jobs, None) is not None:
        raise InputError("a title can be given to one law only; add these one at a time")
    return iter([first])


def counting(progress: Progress | None, sources: Sequence[str | Path]) -> Callable[[int, str], None]:
    """Gives `progress` the number of files, where that is known without unpacking them."""
    if progress is None:
        return lambda done, title: None
    counts = [_count(Path(source)) if _is_path(source) else 1 for source in sources]
    total = None if None in counts else sum(filter(None, counts))
    progress(0, total, "")
    return lambda done, title: progress(done, total and max(total, done), title)


def _count(path: Path) -> int | None:
    with suppress(OSError, ValueError, RuntimeError, zipfile.BadZipFile):
        if path.is_dir():
            return sum(not name.startswith(".") for _, _, names in os.walk(path) for name in names)
        if path.suffix.lower() == ".zip" and path.is_file():
            with zipfile.ZipFile(path) as archive:
                return sum(not member.is_dir() for member in archive.infolist())
    return None if path.suffix.lower() in (".tar", ".tgz", ".txz", ".tbz2", ".gz", ".xz", ".bz2") else 1


def _is_path(source: str | Path) -> bool:
    """A mistyped file name is not sent to e-Gov."""
    return isinstance(source, Path) or os.path.lexists(source) or bool(_LOOKS_LIKE_A_PATH.search(source))


def _downloader(stack: ExitStack) -> Callable[[str, date | None], Job | str]:
    """Opens the client on first use, and stops asking once e-Gov has proved unreachable."""
    client, unreachable = None, False

    def download(name: str, as_of: date | None) -> Job | str:
        from jobun.statute.egov import EGov, UnreachableError

        nonlocal client, unreachable
        if unreachable:
            return f"{name}: not downloaded, since e-Gov cannot be reached"
        try:
            client = client or stack.enter_context(EGov())
            return Job(client.download(name, as_of))
        except JobunError as error:
            unreachable = isinstance(error, UnreachableError)
            return f"{name}: no such file, and {error}"

    return download


def _revision_id(info: LawInfo) -> tuple[str, date | None, str]:
    return info.law_id, info.revision, info.amendment_id


def _superseded(editor: Editor, added: Added) -> Added | None:
    """Of the revisions of one day, that of the highest amending law holds the changes of all."""
    held, info = editor.held(added.law), added.law
    is_lower = held and info.amendment_id and info.amendment_id < held.info.amendment_id
    return replace(added, outcome=Outcome.SUPERSEDED, warnings=()) if is_lower else None


def _force_warnings(info: LawInfo) -> Iterator[str]:
    if info.repeal:
        yield f"{info.title}: {repeal_in_english(info)}; answers from it say so"
    if is_provisional(info) and info.day_rule:
        yield f"its day is not fixed yet: {info.day_rule}"


def _store(editor: Editor, done: _Done, sources: dict[tuple[str, date | None], str]) -> Added:
    info, warnings = done.added.law, list(done.added.warnings)
    earlier = sources.get((info.law_id, info.revision))
    sources[info.law_id, info.revision] = done.added.source
    if done.law is None or editor.has(info, done.digest):
        return replace(done.added, outcome=Outcome.UNCHANGED)
    held = editor.held(info)
    outcome = Outcome.REPLACED if held else Outcome.ADDED
    if earlier and held and not "" < held.info.amendment_id < info.amendment_id:
        namesake = f"which has the same title; {KEEP_APART}"
        why = "which is the same revision of the same law" if is_egov_id(info.law_id) else namesake
        warnings.append(f"it replaces {earlier}, {why}")
    elif not earlier:
        warnings += namesake_warnings(editor, done.law)
    if info.revision is None and any(one.info.revision for one in editor.before.revisions.get(info.law_id, ())):
        warnings.append("it is undated, so a dated revision in force goes before it; give it a date with --revision")
    _adopt_namesake(editor, info)
    editor.put(done.law)
    return replace(done.added, outcome=outcome, warnings=tuple(warnings))


def _adopt_namesake(editor: Editor, info: LawInfo) -> None:
    """Revisions that were filed under a guessed id take e-Gov's, once a file brings it."""
    guessed = derived_id(info.title, info.number)
    for volume in editor.before.revisions.get(guessed, ()) if guessed != info.law_id else ():
        held = editor.held(volume.info)
        is_namesake = (volume.info.title, volume.info.number) == (info.title, info.number)
        if held and held.number == volume.number and is_namesake:
            law = editor.before.law(volume)
            editor.remove(volume.info)
            if headings := editor.headings.get(guessed, ""):
                editor.set_headings(info.law_id, headings)
            editor.put(packed(replace(law, info=replace(volume.info, law_id=info.law_id))))


def _noting(jobs: Iterable[Job | str], under_way: deque[Job | str]) -> Iterator[Job | str]:
    for job in jobs:
        under_way.append(job)
        yield job


def _weight(job: Job | str) -> int:
    return 0 if isinstance(job, str) else len(job.source.data)
