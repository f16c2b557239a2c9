"""The bots' addresses on the web server."""

from collections.abc import Mapping
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, request

from jobun.assistant.assistant import Assistant
from jobun.assistant.bots.mattermost import answer_command
from jobun.assistant.bots.reply import Responder
from jobun.assistant.bots.slack_manifest import EVENTS_PATH


def register(app: Flask, assistant: Assistant, environ: Mapping[str, str], *, contact: str = "") -> None:
    """Mounts /slack/events where SLACK_SIGNING_SECRET is set, and /mattermost where MATTERMOST_TOKEN is.

    Slack needs `app.config["JOBUN_RUNTIME_DIR"]`, a folder that all workers share. It may be called before a fork.
    """
    blueprint, responder = Blueprint("bots", __name__), Responder(assistant, contact)
    if secret := environ.get("SLACK_SIGNING_SECRET", "").strip():
        _add_slack(blueprint, app, responder, environ, secret)
    if tokens := environ.get("MATTERMOST_TOKEN", "").replace(",", " ").split():
        blueprint.add_url_rule("/mattermost", "mattermost", lambda: answer_command(responder, tokens), methods=["POST"])
    app.register_blueprint(blueprint)


def _add_slack(blueprint: Blueprint, app: Flask, responder: Responder, environ: Mapping[str, str], secret: str) -> None:
    from slack_bolt.adapter.flask import SlackRequestHandler
    from slack_sdk.signature import SignatureVerifier

    from jobun.assistant.bots.slack import SlackBot

    bot = app.extensions["jobun.slack"] = SlackBot(responder, environ, Path(app.config["JOBUN_RUNTIME_DIR"]))
    handler, verifier = SlackRequestHandler(bot.app), SignatureVerifier(secret)

    @blueprint.post(EVENTS_PATH)
    def slack() -> Response:
        # Bolt parses a body before it checks the signature, and a stranger's body need not parse.
        if not verifier.is_valid_request(request.get_data(), dict(request.headers)):
            if request.form.get("ssl_check") == "1":
                return Response()
            abort(401, "the request is not signed with the Slack app's secret, or is over five minutes old")
        try:
            return handler.handle(request)
        except ValueError:
            abort(400, "the body is neither a form nor JSON")
