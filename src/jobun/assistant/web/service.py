"""What the page and the API share: the assistant, the settings, and the state that all workers keep together."""

import logging
import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from flask import Flask, current_app

from jobun.assistant.answer import Answer
from jobun.assistant.assistant import Assistant
from jobun.assistant.extraction.notes import BUSY, in_english
from jobun.assistant.question.analysis import LONGEST_QUESTION
from jobun.assistant.web import inputs
from jobun.assistant.web.crowding import Crowding
from jobun.assistant.web.examples import Examples
from jobun.assistant.web.metrics import Metrics
from jobun.assistant.web.question_log import QuestionLog
from jobun.assistant.web.settings import Settings
from jobun.assistant.web.throttle import Throttle
from jobun.index.shelf import Shelf

log = logging.getLogger(__name__)


class Service:
    def __init__(self, assistant: Assistant, settings: Settings) -> None:
        self.assistant = assistant
        self.settings = settings
        self._is_warm = False
        self._crowding = Crowding()
        self.runtime_dir = Path(settings.runtime_dir or tempfile.mkdtemp(prefix="jobun-")).expanduser()
        scratch = None if settings.runtime_dir else self.runtime_dir
        self._clean_up = weakref.finalize(self, _remove, scratch, os.getpid())
        self.throttle = Throttle(self.runtime_dir)
        self.metrics = Metrics(self.runtime_dir)
        self.examples = Examples(assistant, settings.examples)
        path = Path(settings.question_log).expanduser()
        self.question_log = QuestionLog(path, settings.question_log_days) if settings.question_log else None

    def shelf(self, as_of: str = "") -> Shelf:
        return inputs.shelf_on(self.assistant.library, as_of)

    def ask(
        self, question: str, history: Sequence[str], law: str | Sequence[str], as_of: str, provision: str = ""
    ) -> tuple[Answer, str | None]:
        """The answer and, where questions are logged, the id to rate it by."""
        inputs.check_question(question, history)
        shelf = self.shelf(as_of)
        chosen = inputs.laws_named(shelf, law)
        with self._crowding.turn() as is_crowded:
            ids = [one.law_id for one in chosen]
            answer = self.assistant.ask(
                question, history=history, law=ids, as_of=shelf.day, light=is_crowded, provision=provision
            )
        if answer.greeting:
            return answer, None
        if is_crowded and self.assistant.encoders():
            answer = replace(answer, cautions=(*answer.cautions, in_english(BUSY) if answer.english else BUSY))
        self.metrics.count_answer(answer.status)
        if not self.question_log:
            return answer, None
        searched = chosen or shelf.laws()
        try:
            return answer, self.question_log.record(answer, history, searched[0].title if len(searched) == 1 else "")
        except sqlite3.Error as error:
            log.warning("A question went unlogged: %s", error)
            return answer, None

    def warm_up(self) -> None:
        """Loads the dictionary and the models and chooses the examples, so that no visitor waits for them."""
        if not self._is_warm:
            self.assistant.library.reindex_in_background()
            for question in self.examples.of(self.shelf())[:1]:
                self.assistant.ask(question[:LONGEST_QUESTION])
            self._is_warm = True

    def close(self) -> None:
        for held in (self.throttle, self.metrics, self.question_log, self.assistant):
            if held:
                held.close()
        self._clean_up()


def service_of(app: Flask = current_app) -> Service:
    service: Service = app.extensions["jobun"]
    return service


def _remove(folder: Path | None, maker: int) -> None:
    """A forked worker that ends must leave the folder to the others."""
    if folder and os.getpid() == maker:
        shutil.rmtree(folder, ignore_errors=True)
