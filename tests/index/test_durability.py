"""Real processes are killed, or refused disk space, while they write a library in a folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from invented import ACT, ORDER, ORDER_ARTICLES, act, law_xml, order

from jobun.errors import LibraryError
from jobun.index.browsing.search import every_hit
from jobun.index.building import editing
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage import local
from jobun.index.storage.local.store import DATABASE, SEARCH, LocalStore

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

NEW_ACT = act(changes={"3": ["灯台守には、宿舎を貸す。"]})
WORDS = ("手当", "宿舎", "支所")
NOTHING, BEFORE, AFTER = set(), {(ACT, "手当")}, {(ACT, "宿舎"), (ORDER, "支所")}


def change(folder):
    with Library.open(folder, create=True) as library, library.editing() as editor:
        for law in (NEW_ACT, order()):
            editor.put(editing.packed(law))


def state(folder):
    """What the library holds, once both stores are seen to agree on it without any repair."""
    with Library.open(folder, create=True) as library:
        shelf = library.names()
        entries = [entry for law in shelf.laws() for entry in shelf.entries(law)]
        held = {(entry.id, word) for entry in entries for word in WORDS if word in entry.provision.text}
        assert held == {(hit.id, word) for word in WORDS for hit in shelf.search([Term(Field.OWN, word)], 10)}
        assert held == {(hit.entry, word) for word in WORDS for hit in every_hit(shelf, word)}
        return {(shelf.fetch([entry_id])[0].law.title, word) for entry_id, word in held}


def assert_the_next_writer_finishes(folder):
    change(folder)
    assert state(folder) == AFTER
    store = LocalStore(folder)
    snapshot = store.snapshot()
    store.close()
    assert snapshot.index.num_docs == sum(volume.size for volume in snapshot.volumes), "no stray documents"
    assert not snapshot.phrases.lacking()


def start(action):
    """Runs it in a child, which exits with 0 when done and 3 on a LibraryError."""
    if child := os.fork():
        return child
    status = 1
    try:
        action()
        status = 0
    except LibraryError:
        status = 3
    finally:
        os._exit(status)


def finish(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def traced(action, on_line):
    """Calls `on_line` before each line that the store runs for the first time."""
    seen = set()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(local.__path__[0]):
            return None
        place = (frame.f_code.co_filename, frame.f_lineno)
        if event == "line" and place not in seen:
            seen.add(place)
            on_line(len(seen))
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(previous)


@pytest.fixture
def copies(tmp_path):
    """Gives fresh copies of a library that holds the old Act."""
    with Library.open(tmp_path / "original", create=True) as library:
        library.put(act())
    return lambda name: Path(shutil.copytree(tmp_path / "original", tmp_path / str(name)))


@pytest.mark.parametrize(("before", "step"), [(BEFORE, 5), (NOTHING, 11)], ids=["update", "first add"])
def test_a_kill_between_any_two_steps_leaves_the_old_or_the_new(tmp_path, copies, before, step):
    fresh = copies if before else lambda name: tmp_path / str(name)
    lines = []
    traced(lambda: change(fresh("count")), lines.append)
    seen = []
    for point in range(len(lines), 0, -step):
        folder = fresh(point)

        def die(count, point=point):
            if count == point:
                os.kill(os.getpid(), signal.SIGKILL)

        assert finish(start(lambda folder=folder, die=die: traced(lambda: change(folder), die))) == -signal.SIGKILL
        seen.append(state(folder))
        assert_the_next_writer_finishes(folder)
    new = seen.count(AFTER)
    assert seen == [AFTER] * new + [before] * (len(seen) - new)
    assert 0 < new < len(seen)


def test_a_kill_at_any_time_leaves_the_old_or_the_new(copies):
    """Reaches inside SQLite's and Tantivy's own commits."""
    began = time.monotonic()
    assert finish(start(lambda: change(copies("timed")))) == 0
    whole = time.monotonic() - began
    for point in range(25):
        folder = copies(point)
        child = start(lambda folder=folder: change(folder))
        time.sleep(whole * point / 25)
        os.kill(child, signal.SIGKILL)
        finish(child)
        assert state(folder) in (BEFORE, AFTER)
        assert_the_next_writer_finishes(folder)


def test_files_of_an_unfinished_commit_do_not_block_the_next(copies):
    """Inside Tantivy's commit, deletions are written before they are listed: too brief for a kill to hit."""
    folder = copies("library")
    change(folder)
    for opstamp in range(1, 60):
        for segment in (folder / SEARCH).glob("*.idx"):
            committed = json.loads((folder / SEARCH / "meta.json").read_bytes())["opstamp"]
            segment.with_suffix(f".{committed + opstamp}.del").touch()
    with Library.open(folder) as library:
        library.remove(order().info)
    assert state(folder) == {(ACT, "宿舎")}


@pytest.mark.parametrize("before", [BEFORE, NOTHING], ids=["update", "first add"])
def test_a_full_disk_is_one_line_and_loses_nothing(tmp_path, copies, before):
    import resource

    def change_within(folder, size):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        change(folder)

    statuses = []
    for size in (0, 1000, 20_000, 33_000, 40_000, 50_000, 70_000, 90_000, 1_000_000):
        folder = copies(size) if before else tmp_path / str(size)
        statuses.append(finish(start(lambda folder=folder, size=size: change_within(folder, size))))
        assert state(folder) == (before if statuses[-1] else AFTER)
        assert folder.exists() == bool(before or not statuses[-1])
        assert_the_next_writer_finishes(folder)
    assert set(statuses) == {0, 3}


def test_a_library_on_a_full_disk_can_still_be_read(copies):
    import resource

    def read(folder):
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        assert state(folder) == BEFORE

    folder = copies("library")
    assert finish(start(lambda: read(folder))) == 0


def test_two_writers_take_turns(tmp_path):
    def put(law):
        with Library.open(tmp_path / "library", create=True) as library:
            library.put(law)

    children = [start(lambda law=law: put(law)) for law in (NEW_ACT, order())]
    assert [finish(child) for child in children] == [0, 0]
    assert state(tmp_path / "library") == AFTER


@pytest.mark.parametrize("damage", ["deleted", "emptied", "cut short", "outdated"])
def test_a_lost_search_index_is_rebuilt(tmp_path, copies, damage):
    folder = copies("library")
    change(folder)
    if damage in ("deleted", "outdated"):
        shutil.rmtree(folder / SEARCH)
    if damage == "outdated":
        shutil.copytree(tmp_path / "original" / SEARCH, folder / SEARCH)
    for path in (folder / SEARCH).glob({"emptied": "*", "cut short": "*.idx"}.get(damage, "none")):
        path.write_bytes(path.read_bytes()[: 0 if damage == "emptied" else 50])
    with Library.open(folder) as library:
        assert library.shelf().search([Term(Field.OWN, "宿舎")], 1)
    assert state(folder) == AFTER


def test_a_database_restored_from_a_backup_gets_its_own_index(copies):
    folder = copies("library")
    with Library.open(folder) as library:
        library.put(order())
    backup = (folder / DATABASE).read_bytes()
    with Library.open(folder) as library:
        library.put(NEW_ACT)
    (folder / DATABASE).write_bytes(backup)
    with Library.open(folder) as library:
        library.shelf()
    assert state(folder) == {(ACT, "手当"), (ORDER, "支所")}


def test_workers_die_with_a_killed_add_and_the_next_one_resumes(tmp_path):
    (tmp_path / "laws").mkdir()
    for number in range(10):
        (tmp_path / "laws" / f"{number}.xml").write_text(law_xml(f"第{number}埠頭規程", "", ORDER_ARTICLES), "utf-8")
    script = """
import sys
from jobun.index.building import editing
from jobun.index.building import workers
from jobun.index import library
editing.COMMIT_SECONDS, workers.WORTH_A_POOL, workers._BATCH = 0, 0, 1
library.Library.open("library", create=True).add("laws", workers=2, progress=lambda done, *_: done == 3 and input("\\n"))
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) as adding:
        adding.stdout.readline()
        children = psutil.Process(adding.pid).children()
        adding.kill()
    assert len(children) >= 2
    deadline = time.monotonic() + 60
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    with Library.open(tmp_path / "library") as library:
        assert [added.outcome for added in library.add(tmp_path / "laws").laws] == ["unchanged"] * 3 + ["added"] * 7


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
