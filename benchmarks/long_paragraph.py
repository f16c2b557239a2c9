"""CPU seconds to add and read one paragraph of many rows or items, each with a reference. They should double with it.

python benchmarks/long_paragraph.py 2500 5000
"""

import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from jobun.assistant.web import create_app
from jobun.cli.main import build_app
from jobun.index.library import Library


def laws(shape: str, count: int) -> list[str]:
    """An Act whose second article cites each item of its first, and an order that fills each of those in."""
    numbers = range(1, count + 1)
    items = "".join(f"({n})　品目{n}で政令で定めるもの\n" for n in numbers)
    row = "区分{0}\t前条第{0}号に掲げる品目\n" if shape == "rows" else "({0})　前条第{0}号に掲げる品目\n"
    lead = "次の表による。" if shape == "rows" else "次に掲げる品目とする。"
    act = f"架空品目法\n令和元年法律第900号\n第1条　品目は、次のとおりとする。\n{items}第2条　{lead}\n"
    order = "架空品目法施行令\n令和元年政令第900号\n第1条　品目は、次のとおりとする。\n"
    filling = "".join(f"({n})　法第1条第{n}号の政令で定めるものは、甲とする。\n" for n in numbers)
    return [act + "".join(map(row.format, numbers)), order + filling]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with redirect_stdout(StringIO()):
        work()
    return time.process_time() - start


def measure(shape: str, count: int, folder: Path) -> dict[str, float]:
    files = [folder / "act.txt", folder / "order.txt"]
    for file, text in zip(files, laws(shape, count), strict=True):
        file.write_text(text, "utf-8")
    library = folder / "library"

    def command(*arguments: str) -> float:
        return seconds(lambda: build_app()([*arguments, "--library", str(library)], standalone_mode=False))

    # One file at a time is added in this process, where its time is counted.
    taken = {"add": sum(command("add", str(file)) for file in files)}
    taken["show"] = sum(command("show", f"架空品目法{article}条") for article in (1, 2))
    taken["refs"] = command("refs", "架空品目法", "--json")
    with Library.open(library) as opened:
        law_id = opened.shelf().named("架空品目法")[0].law_id
    client = create_app(library, environ={}).test_client()

    def pages() -> None:
        for article in (1, 2):
            if client.get(f"/laws/{law_id}/第{article}条").status_code != 200:
                sys.exit("the reader page failed")

    return taken | {"page": seconds(pages)}


if __name__ == "__main__":
    for shape in ("rows", "items"):
        for count in (20, *map(int, sys.argv[1:])):  # the first run loads the dictionary and the models
            with tempfile.TemporaryDirectory() as scratch:
                taken = measure(shape, count, Path(scratch))
            print(f"{count:6,} {shape:6}", *(f"{name} {value:5.2f}" for name, value in taken.items()), sep="   ")
