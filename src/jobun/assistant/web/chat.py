"""The chat page. The conversation lives in the form, so the server holds none and sets no cookie."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from jobun.assistant.question.follow_ups import LONGEST_HISTORY
from jobun.assistant.web import inputs
from jobun.assistant.web.addresses import chosen_day, dated_url
from jobun.assistant.web.guards import wants_fragment
from jobun.assistant.web.problems import Cause, Problem
from jobun.assistant.web.service import service_of
from jobun.assistant.web.turns import Turn, lay_out
from jobun.statute.model import LawInfo

MOST_LISTED_LAWS = 30
"""Past this many, the chooser is a search box."""

blueprint = Blueprint("chat", __name__)


@blueprint.get("/")
def home() -> str:
    return _page(inputs.laws_named(service_of().shelf(chosen_day()), request.args.getlist("law")))


@blueprint.route("/ask", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(dated_url(".home"))
    service, form = service_of(), request.form
    # An offer's button holds its provision, then the question on the following lines.
    provision, _, offered_for = form.get("offer", "").replace("\r\n", "\n").partition("\n")
    # A browser counts a line break as one character and sends two.
    question = (offered_for or form.get("as_typed") or form.get("example") or form.get("question", "")).replace(
        "\r\n", "\n"
    )
    history = [one.replace("\r\n", "\n") for one in form.getlist("history") if "as_typed" not in form]
    if provision and question in history:
        history = history[: len(history) - 1 - history[::-1].index(question)]
    names, chosen = form.getlist("law"), []
    try:
        shelf = service.shelf(chosen_day())
        chosen = inputs.laws_named(shelf, names)
        if "redate" in form:
            return _page(chosen, history, draft=question)
        turn = lay_out(question, *service.ask(question, history, names, chosen_day(), provision), shelf)
    except Problem as problem:
        if wants_fragment():
            raise
        return _page(chosen, history, problem=problem.cause, draft=question), problem.cause.status
    if wants_fragment():
        return render_template("turn.html", turn=turn, chosen=chosen)
    return _page(chosen, history, turn)


@blueprint.post("/feedback")
def feedback() -> str:
    log = service_of().question_log
    if not log or not log.rate(request.form.get("id", ""), helpful=request.form.get("helpful") == "yes"):
        raise Problem(Cause.NOT_FOUND, "no logged question has this id")
    return render_template("thanks.html" if wants_fragment() else "thanks-page.html")


def _page(
    chosen: Sequence[LawInfo],
    earlier: Sequence[str] = (),
    turn: Turn | None = None,
    problem: Cause | None = None,
    draft: str = "",
) -> str:
    service = service_of()
    shelf = service.shelf("" if problem else chosen_day())
    laws = inputs.laws_matching(shelf, "")
    is_listed = len(laws) <= MOST_LISTED_LAWS
    return render_template(
        "chat.html",
        laws=laws,
        is_listed=is_listed,
        chosen=chosen,
        law_field="、".join(inputs.unique_name(shelf, law) for law in chosen) or request.values.get("law", ""),
        examples=() if earlier or turn or problem else service.examples.of(shelf, chosen),
        earlier=earlier[-LONGEST_HISTORY:],
        history=[*earlier, *([turn.typed] if turn else [])][-LONGEST_HISTORY:],
        turn=turn,
        problem=problem,
        draft=draft,
    )
