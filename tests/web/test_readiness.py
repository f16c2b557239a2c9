"""A server whose search index is damaged without a change of size."""

from index.test_folder import fill, overwrite

from jobun.assistant.web.service import service_of
from jobun.index.storage.local import index_files
from jobun.index.storage.local.store import SEARCH


def damage(folder):
    for path in (folder / SEARCH).glob("*.term"):
        overwrite(path, lambda data: b"\xff" * len(data))
        path.touch()


def cited(client):
    return client.post("/api/ask", json={"question": "手当は誰に支給しますか"}).json["citations"]


def test_one_that_starts_on_it_rebuilds_it(tmp_path, make_client, caplog):
    fill(tmp_path)
    damage(tmp_path)
    client = make_client(tmp_path)
    assert client.get("/readyz").status_code == 200
    assert "rebuilding" in caplog.text
    assert cited(client)


def test_one_that_is_running_does_not_fail_and_recovers(tmp_path, make_client, monkeypatch):
    monkeypatch.setattr(index_files, "_WATCH_SECONDS", 0)
    fill(tmp_path)
    client = make_client(tmp_path)
    before = cited(client)
    damage(tmp_path)
    assert client.get("/readyz").status_code in (200, 503)
    service_of(client.application).assistant.library.reindex_in_background().join()
    assert client.get("/readyz").status_code == 200
    assert cited(client) == before != []
