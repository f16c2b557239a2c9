"""Indexes stored laws again, from their own text."""

from collections.abc import Sequence
from contextlib import closing

from jobun.index.building.editing import Editor, repacked
from jobun.index.building.report import Progress
from jobun.index.building.workers import parallel_map
from jobun.index.storage.store import Volume


def rebuild(
    editor: Editor,
    volumes: Sequence[Volume],
    workers: int | None = None,
    progress: Progress | None = None,
    *,
    afresh: bool = False,
    in_one_commit: bool = False,
) -> None:
    """Each volume serves until its successor is committed. `afresh` redoes even what is up to date."""
    stored = (editor.stored(volume, afresh=afresh) for volume in volumes)
    with closing(parallel_map(repacked, stored, lambda law: 2 * sum(map(len, law.chunks)), workers)) as laws:
        for count, law in enumerate(laws, 1):
            editor.put(law)
            if not in_one_commit:
                editor.commit_if_due()
            if progress:
                progress(count, len(volumes), law.info.title)


def index_phrases(editor: Editor, progress: Progress | None = None) -> int:
    """Gives the phrase index the volumes that it lacks, and counts them. Links and terms are left as they are."""
    lacking = editor.before.snapshot.phrases.lacking()
    volumes = [one for one in editor.before.snapshot.volumes if one.number in lacking and editor.held(one.info) is one]
    for count, volume in enumerate(volumes, 1):
        editor.index_phrases(volume)
        editor.commit_if_due()
        if progress:
            progress(count, len(volumes), volume.info.title)
    return len(volumes)
