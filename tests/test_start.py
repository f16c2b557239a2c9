"""The README's first command, from the point where the install is done."""

import importlib.util
import sys
from pathlib import Path

import pytest

import jobun


@pytest.fixture
def start(tmp_path):
    spec = importlib.util.spec_from_file_location("start", Path(__file__).parent.parent / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.PYTHON, module.VENV = Path(sys.executable), tmp_path
    return module


def test_without_egov_it_says_so_and_keeps_the_sample_apart(start, tmp_path, capfd):
    _, folder = start.fill_library(tmp_path / "no-statutes")
    said = capfd.readouterr().err
    assert "e-Gov" in said
    assert "NOT REAL LAW" in said
    with jobun.open(folder) as library:
        assert all(law.sample for law in library.laws())
    with pytest.raises(jobun.LibraryError):
        jobun.open()


def test_with_a_folder_it_downloads_nothing(start, tmp_path, capfd):
    (tmp_path / "laws").mkdir()
    (tmp_path / "laws" / "law.txt").write_text("灯台守規程\n第一条　灯台守は、毎晩点灯する。\n", "utf-8")
    assert start.fill_library(tmp_path / "laws") == []
    assert "e-Gov" not in capfd.readouterr().err
    with jobun.open() as library:
        assert [law.title for law in library.laws()] == ["灯台守規程"]
