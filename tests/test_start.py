"""The README's first command, from the point where the install is done."""

import importlib.util
import sys
import zipfile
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


@pytest.mark.parametrize(("wheels", "cause"), [(["pip", "first"], "second has no wheel"), ([], "pip's message")])
def test_a_failed_install_names_the_dependency_without_a_wheel(start, tmp_path, monkeypatch, wheels, cause):
    start.ROOT = tmp_path
    (tmp_path / "pyproject.toml").write_text('[project]\ndependencies = ["first>=1", "second>=1"]')
    (tmp_path / "second-1.0.tar.gz").touch()
    for name in wheels:
        with zipfile.ZipFile(tmp_path / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}-1.0.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
            wheel.writestr(f"{name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert cause in start.why_not_installed()
