from pathlib import Path

import pytest

import jobun

ORDER = """灯台守共済法施行令（令和元年政令第九百十二号）
（被服費の額）
第一条　灯台守共済法（以下「法」という。）第七条第一項に規定する政令で定める額は、七千円とする。
（療養に係る所得の範囲）
第二条　法第七条第二項に規定する所得は、給与以外の所得とする。
"""


@pytest.fixture(scope="module")
def town(sample_library):
    with jobun.open(sample_library) as assistant:
        yield assistant


@pytest.fixture(scope="module")
def lighthouse(tmp_path_factory):
    """An invented Act with one of each trap, and its order."""
    folder = tmp_path_factory.mktemp("lighthouse")
    (folder / "order.txt").write_text(ORDER, "utf-8")
    with jobun.open(folder / "library", create=True) as assistant:
        assistant.add(Path(__file__).with_name("lighthouse.txt"), folder / "order.txt")
        yield assistant
