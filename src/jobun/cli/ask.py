"""`jobun ask`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jobun.cli.options import AsOfOption, JsonOption, LibraryOption, LightOption, RerankerOption
from jobun.cli.printing import print_json, say
from jobun.errors import InputError

if TYPE_CHECKING:
    from jobun.assistant.assistant import Assistant

app = typer.Typer()


@app.command()
def ask(
    question: Annotated[
        list[str] | None, typer.Argument(help="The question, in Japanese or English.", metavar="QUESTION")
    ] = None,
    law: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Search only this law; repeat it for several.")
    ] = None,
    provision: Annotated[
        str | None, typer.Option(metavar="CITATION", help="Answer from this paragraph, such as one that was offered.")
    ] = None,
    history: Annotated[
        list[str] | None, typer.Option(metavar="QUESTION", help="An earlier question; repeat it, oldest first.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answer each line of a JSON Lines file; - is standard input.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the question's parts and the candidates.")] = False,
    as_of: AsOfOption = None,
    as_json: JsonOption = False,
    reranker: RerankerOption = None,
    light: LightOption = False,
    library: LibraryOption = None,
) -> None:
    """Answer a question with the statute's own words."""
    from jobun.assistant.assistant import Assistant

    if (question is None) == (batch is None):
        raise typer.BadParameter("give either a question or --batch FILE")
    if provision and batch:
        raise typer.BadParameter("--provision is for one question, not for --batch")
    with Assistant.open(library, reranker=reranker, light=light) as assistant:
        if batch is not None:
            raise typer.Exit(_answer_batch(assistant, batch, law, as_of, explain=explain))
        answer = assistant.ask(
            " ".join(question or ()), history=history or (), law=law, as_of=as_of, explain=explain, provision=provision
        )
    if as_json:
        print_json(answer.to_json())
    else:
        from jobun.cli.answer_text import print_answer

        print_answer(answer)


def _answer_batch(
    assistant: "Assistant", path: Path, law: list[str] | None, as_of: str | None, *, explain: bool
) -> int:
    """A bad line gets a line of its own with `error`, and the rest are still answered. Gives the exit status."""
    from jobun.assistant.answer import Answer, Status
    from jobun.assistant.question.scope import laws_named

    laws_named(assistant.shelf(as_of), law)
    status = 0
    for number, line in _lines(path):
        row: dict[str, Any] = {}
        try:
            row = _row(line)
            history = row.get("history") or ()
            reply = assistant.ask(row["question"], history=history, law=law, as_of=as_of, explain=explain).to_json()
        except InputError as error:
            say(f"jobun: {path}, line {number}: {error}", err=True)
            reply, status = Answer("", Status.NO_ANSWER).to_json() | {"error": str(error)}, 1
        print_json({"id": row.get("id", number), **reply})
    return status


def _lines(path: Path) -> list[tuple[int, str]]:
    from jobun.eval.answers.tables import decoded

    name, data = ("standard input", sys.stdin.buffer.read()) if str(path) == "-" else (str(path), path.read_bytes())
    lines = decoded(data, name).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not (filled := [(number, line) for number, line in enumerate(lines, 1) if line.strip()]):
        raise InputError(f"{name} holds no questions")
    return filled


def _row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError('not JSON; each line must be like {"id": "1", "question": "…"}') from error
    if not isinstance(row, dict):
        raise InputError('not a JSON object; each line must be like {"id": "1", "question": "…"}')
    return {"question": "", **row}
