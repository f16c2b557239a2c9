from pathlib import Path

import pytest

SHARED = Path(__file__).parent.parent.parent / "shared"


@pytest.fixture(autouse=True)
def _keep_to_this_machine(monkeypatch, tmp_path):
    """No test reaches the real e-Gov or the user's own library."""
    monkeypatch.setenv("JOBUN_EGOV_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("JOBUN_LIBRARY", str(tmp_path / "default-library"))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "laws").is_dir():
        pytest.skip("needs the real statutes and labels in ../shared, which are not part of the project")
    return SHARED


@pytest.fixture(scope="session")
def sample_library(tmp_path_factory):
    """The folder of a library that holds the built-in sample. Tests must not change it."""
    from jobun.index.library import Library
    from jobun.statute.sample import sample_laws

    folder = tmp_path_factory.mktemp("sample") / "library"
    with Library.open(folder, create=True) as library:
        for law in sample_laws():
            library.put(law)
    return folder
