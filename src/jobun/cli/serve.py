"""`jobun serve` and `jobun unanswered`."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from jobun.cli.options import LibraryOption, LightOption
from jobun.cli.printing import print_json
from jobun.errors import InputError

app = typer.Typer()

ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The server's settings, in TOML. Default: JOBUN_CONFIG.")
]


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for all.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 for any free one.")] = 8000,
    light: LightOption = False,
    library: LibraryOption = None,
    config: ConfigOption = None,
) -> None:
    """Serve the chat page and the API."""
    from jobun.assistant.web import create_app, server, workers
    from jobun.assistant.web.service import service_of

    environ = dict(os.environ) | ({"JOBUN_LIGHT": "true"} if light else {})
    site = create_app(library, config, environ=environ)
    with closing(service_of(site)) as service:
        laws = service.assistant.shelf().laws()
        listener = server.listen(host, port)
        if laws and laws[0].sample:
            typer.echo("The library holds only the invented sample, which is not real law.", err=True)
        shown = f"[{host.strip('[]')}]" if ":" in host else host
        typer.echo(f"Serving on http://{shown}:{listener.getsockname()[1]}/ (Ctrl-C stops)", err=True)
        shared = environ | {"JOBUN_RUNTIME_DIR": str(service.runtime_dir)}
        workers.run(site, listener, partial(create_app, library, config, environ=shared))


@app.command()
def unanswered(config: ConfigOption = None) -> None:
    """Print the logged questions that found no answer, as JSON Lines to label for `jobun eval`."""
    from jobun.assistant.web.question_log import QuestionLog
    from jobun.assistant.web.settings import load_settings

    settings = load_settings(config)
    if not settings.question_log:
        raise InputError("questions are not logged; set question_log in the config file, or JOBUN_QUESTION_LOG")
    path = Path(settings.question_log).expanduser()
    if not path.is_file():
        raise InputError(f"there is no question log at {path}")
    with closing(QuestionLog(path, settings.question_log_days)) as log:
        for one in log.unanswered():
            row = {"id": one.id, "question": one.question, "history": one.history, "law": one.law, "provisions": []}
            reply = {"status": one.status, "times": one.times, "shown": one.shown, "lead": one.lead}
            rating = {"rating": "unhelpful" if one.unhelpful else None, "unhelpful": one.unhelpful}
            print_json(row | reply | rating)
