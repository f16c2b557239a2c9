"""The `jobun` command."""

import gc
import importlib
import io
import logging
import os
import sys
from typing import Annotated

import typer

from jobun.cli.evaluate import QuestionsByDefault
from jobun.cli.printing import say
from jobun.errors import JobunError
from jobun.plumbing.controls import without_controls

_COMMANDS = ("ask", "search", "laws", "show", "lookups", "check", "diff", "review", "serve", "bots")
_GROUPS = {
    "eval": (
        "Score Jobun on a question or reference set. Without a command, it runs `questions`.",
        ("evaluate", "eval_references", "eval_links", "eval_parts"),
    ),
    "train": ("Rebuild the models that ship with Jobun.", ("train", "train_references", "train_parts")),
    "models": ("Install and check the neural models, which read questions for their meaning.", ("models",)),
    "headings": ("Give a law everyday headings, which guide search.", ("headings",)),
    "notes": ("Attach your own dated notes to provisions, such as this year's amount.", ("notes",)),
    "coref": ("Train, run and score coreference resolvers.", ("coref",)),
}


def _mount(app: typer.Typer, modules: tuple[str, ...]) -> typer.Typer:
    for module in modules:
        app.add_typer(importlib.import_module(f"jobun.cli.{module}").app)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"jobun {version('jobun')}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """The options that go before a command."""


def build_app(command: str = "") -> typer.Typer:
    """Typer builds every command before it runs one, so `ask` and `search`, which must start quickly, go alone."""
    about = "Ask Japanese law a question, and get the statute's own words."
    app = typer.Typer(help=about, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help=about)(_options)
    if command in ("ask", "search"):
        return _mount(app, (command,))
    _mount(app, _COMMANDS)
    for name, (summary, modules) in _GROUPS.items():
        group = typer.Typer(help=summary, no_args_is_help=True, cls=QuestionsByDefault if name == "eval" else None)
        app.add_typer(_mount(group, modules), name=name)
    return app


class _PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_controls(super().format(record))


def main() -> None:
    # Japanese must survive a pipe on Windows and a C locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if logging.lastResort:
        logging.lastResort.setFormatter(_PlainFormatter())
    # The matrices are small: threads would only cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Laws are many small objects without cycles, so frequent collections find nothing.
    gc.set_threshold(50_000, 20, 100)
    try:
        build_app(*sys.argv[1:2])(prog_name="jobun")
    except (JobunError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        say(f"jobun: {cause}", err=True)
        sys.exit(1)
