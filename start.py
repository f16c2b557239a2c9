#!/usr/bin/env python3
"""Sets Jobun up in .venv, with nothing but Python, and runs it.

python3 start.py [FOLDER] [--light] [--port P]    fetch the models, index the statutes and serve the chat page
python3 start.py test [PYTEST ARGUMENTS]          run the checks and the tests
"""

import argparse
import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEARBY_STATUTES = ROOT.parent / "shared" / "laws" / "pension"
ACT, *ORDERS = "国民年金法", "国民年金法施行令", "国民年金法施行規則"
CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(extras: str) -> None:
    """Skipped while pyproject.toml is as it was at the last install."""
    stamp = VENV / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say("Installing into .venv; the first time takes a minute or two.")
    if not PYTHON.exists() and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        PYTHON.unlink(missing_ok=True)
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    if subprocess.call(pip_install("--prefer-binary", "--editable", f".{extras}"), cwd=ROOT):
        sys.exit(why_not_installed())
    # pip compiles nothing for an editable install, and a command should start quickly the first time too.
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "src")])
    stamp.write_text(wanted)


def pip_install(*arguments: str) -> list[str]:
    return [str(PYTHON), "-m", "pip", "install", "--quiet", *arguments]


def why_not_installed() -> str:
    """A compiler's errors hide the cause, so this asks pip which dependency has no wheel."""
    import tomllib  # an older Python must get as far as being told that it is too old

    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    # pip has a wheel for every system: where that one is not found, the index is out of reach.
    trial = pip_install("--dry-run", "--ignore-installed", "--only-binary", ":all:", "--retries", "0", "pip", *wanted)
    said = subprocess.run(trial, capture_output=True, text=True, errors="replace", check=False).stderr
    missing = re.search(r"No matching distribution found for ([\w.-]+)", said)
    if not missing or missing[1] == "pip":
        return "The install failed; pip's message above says why."
    return (
        f"The install failed: {missing[1]} has no wheel (ready-built package) for Python {platform.python_version()} "
        f"on {platform.system()} {platform.machine()}, and could not be built here. Delete .venv and run this with an "
        "older Python, such as 3.13; or install a C/C++ compiler (on a Mac: xcode-select --install) and run it again."
    )


def jobun(*arguments: str) -> list[str]:
    return [str(PYTHON), "-m", "jobun", *arguments]


def has_laws() -> bool:
    listed = subprocess.run(jobun("list", "--json"), capture_output=True, check=False)
    return listed.returncode == 0 and b"law_id" in listed.stdout


def fill_library(folder: Path) -> list[str]:
    """Gives the options that point `jobun serve` at the library."""
    if folder.exists():
        if subprocess.call(jobun("add", str(folder))) and not has_laws():
            sys.exit(1)
    elif not has_laws() and subprocess.call(jobun("add", ACT)) == 0:
        subprocess.call(jobun("add", *ORDERS))
    if has_laws():
        return []
    say("\nStarting on the built-in sample instead: an invented ordinance that is NOT REAL LAW.")
    say("For real law, save a statute as a file and run: python3 start.py FILE_OR_FOLDER\n")
    # A library of its own, so that it never meets real laws.
    apart = ["--library", str(VENV / "sample-library")]
    if subprocess.call(jobun("add", "--sample", *apart)):
        sys.exit(1)
    return apart


def serve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="statutes to index; nothing is then downloaded")
    parser.add_argument("--models", metavar="DIR", help="take the neural models from this folder, not the hub")
    parser.add_argument("--light", action="store_true", help="fetch no neural models, and answer without them")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", default="8000")
    options = parser.parse_args(arguments)
    if options.folder and not options.folder.exists():
        parser.error(f"there is no file or folder {options.folder}")
    install("")
    if not options.light and subprocess.call(
        jobun("models", "fetch", *(["--from", options.models] * bool(options.models)))
    ):
        say("Going on without the neural models, so answers are light.")
    library = fill_library(options.folder or NEARBY_STATUTES)
    command = jobun("serve", "--host", options.host, "--port", options.port, *library, *["--light"] * options.light)
    if os.name != "nt":
        # The server takes this process's place, so that a signal to stop reaches it.
        os.execv(command[0], command)
    return subprocess.call(command)


def test(arguments: list[str]) -> int:
    install("[dev]")
    commands = [
        *([str(PYTHON), "-m", *check] for check in CHECKS),
        [str(PYTHON.with_name("lint-imports"))],
        [str(PYTHON), "-m", "pytest", "--numprocesses", "auto", "--dist", "loadfile", *arguments],
    ]
    return max(subprocess.call(command, cwd=ROOT) != 0 for command in commands)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what tells an older Python so
        sys.exit("Jobun needs Python 3.11 or later.")
    try:
        sys.exit(test(sys.argv[2:]) if sys.argv[1:2] == ["test"] else serve(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
