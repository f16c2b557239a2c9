"""`jobun slack` and `jobun mcp`."""

import importlib.util
import os
import signal
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from jobun.cli.options import LibraryOption, LightOption
from jobun.cli.serve import ConfigOption
from jobun.errors import JobunError

app = typer.Typer()


@app.command()
def slack(
    manifest: Annotated[bool, typer.Option("--manifest", help="Print the app manifest to paste into Slack.")] = False,
    url: Annotated[
        str | None, typer.Option(help="With --manifest: the public address of `jobun serve`, for HTTP mode.")
    ] = None,
    command: Annotated[str | None, typer.Option(help="With --manifest: the slash command. Default: /jobun.")] = None,
    light: LightOption = False,
    library: LibraryOption = None,
    config: ConfigOption = None,
) -> None:
    """Run the Slack bot in Socket Mode, with SLACK_BOT_TOKEN and SLACK_APP_TOKEN."""
    if manifest:
        _print_manifest(url, command or "/jobun")
    elif url or command:
        raise typer.BadParameter("--url and --command go with --manifest")
    else:
        _run_slack(library, config, light=light)


@app.command()
def mcp(light: LightOption = False, library: LibraryOption = None) -> None:
    """Let an AI assistant search, read and verify the laws, over MCP on standard input and output."""
    if not importlib.util.find_spec("mcp"):
        raise JobunError("`jobun mcp` needs an extra: pip install 'jobun[mcp]'")
    from jobun.assistant.assistant import Assistant
    from jobun.assistant.bots.mcp_server import build_server

    with (
        Assistant.open(library, reranker=os.environ.get("JOBUN_RERANKER"), light=light) as assistant,
        suppress(KeyboardInterrupt),
    ):
        assistant.prepare()
        assistant.library.reindex_in_background()
        build_server(assistant).run()


def _print_manifest(url: str | None, command: str) -> None:
    import json

    from jobun.assistant.bots.slack_manifest import manifest

    print(json.dumps(manifest(url, command), ensure_ascii=False, indent=2))


def _run_slack(library: str | None, config: Path | None, *, light: bool) -> None:
    from jobun.assistant.assistant import Assistant
    from jobun.assistant.bots.reply import Responder
    from jobun.assistant.bots.slack import SlackBot, slack_token
    from jobun.assistant.bots.slack_socket import connected
    from jobun.assistant.web.settings import load_settings

    settings = load_settings(config)
    app_token = slack_token(os.environ, "SLACK_APP_TOKEN", "xapp-")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        Assistant.open(library, reranker=settings.reranker, light=light or settings.light) as assistant,
        tempfile.TemporaryDirectory() as scratch,
    ):
        assistant.prepare()
        assistant.library.reindex_in_background()
        runtime_dir = Path(settings.runtime_dir or scratch).expanduser()
        bot = SlackBot(Responder(assistant, settings.contact), os.environ, runtime_dir)
        with suppress(KeyboardInterrupt), connected(bot, app_token):
            typer.echo("Connected to Slack (Ctrl-C stops)", err=True)
            while True:
                # Unlike waiting on an event, sleep can be interrupted on Windows.
                time.sleep(3600)
