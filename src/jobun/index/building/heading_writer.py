"""Has a language model write everyday headings, through an OpenAI-compatible endpoint that the user names."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Self

import httpx

from jobun.errors import InputError, SourceError
from jobun.index.bank.fingerprints import fingerprint
from jobun.index.bank.rows import LONGEST_HEADING, BankRow
from jobun.japanese.data_files import DATA
from jobun.plumbing.retrying import BusyError, with_retries
from jobun.statute.model import Provision

_BATCH_CHARACTERS = 3000
_BATCH_PARAGRAPHS = 10
_LONGEST_SENT = 1500
_MOST_HEADINGS = 8
_RETRY_SECONDS = (1, 4, 15)


class HeadingWriter:
    """Sends only the law's text."""

    def __init__(self, endpoint: str, model: str, key: str = "") -> None:
        if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", endpoint):
            raise InputError("the endpoint must be an http or https address, such as http://127.0.0.1:11434/v1")
        if not (key.isascii() and key.isprintable()):
            raise InputError("the API key holds characters that cannot be sent")
        self._url = endpoint.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._model = model
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx.Client(headers=headers, timeout=httpx.Timeout(300, connect=5))
        self._instructions = (DATA / "bank" / "instructions.txt").read_text("utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def write(self, title: str, provisions: Sequence[Provision]) -> list[BankRow]:
        """Rows for those of the provisions that the model gave usable headings for."""
        paragraphs = {one.key: {"見出し": one.caption, "本文": one.text[:_LONGEST_SENT]} for one in provisions}
        reply = self._complete(json.dumps({"法令": title, "条文": paragraphs}, ensure_ascii=False))
        try:
            # Models like to wrap their JSON in a code fence or a sentence.
            written = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
        except ValueError:
            return []
        found = [(one, _usable(written.get(one.key))) for one in provisions]
        return [BankRow(one.key, headings, fingerprint(one)) for one, headings in found if headings]

    def _complete(self, prompt: str) -> str:
        messages = [{"role": "system", "content": self._instructions}, {"role": "user", "content": prompt}]

        def attempt() -> httpx.Response:
            try:
                response = self._client.post(self._url, json={"model": self._model, "messages": messages})
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise SourceError(f"cannot reach the model's endpoint: {error}") from error
            if response.is_success:
                return response
            failure = SourceError(f"the model's endpoint answered {response.status_code} {response.reason_phrase}")
            raise BusyError(failure) if response.status_code == 429 or response.is_server_error else failure

        response = with_retries(attempt, _RETRY_SECONDS)
        try:
            return str(response.json()["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError) as error:
            raise SourceError("the endpoint's reply is not a chat completion; check its address") from error


def batches(provisions: Sequence[Provision]) -> Iterator[list[Provision]]:
    """Neighbours go together, so that the model sees what 前項 means."""
    batch: list[Provision] = []
    for provision in provisions:
        is_full = len(batch) == _BATCH_PARAGRAPHS or sum(len(one.text) for one in batch) > _BATCH_CHARACTERS
        if is_full:
            yield batch
            batch = []
        batch.append(provision)
    if batch:
        yield batch


def _usable(written: object) -> tuple[str, ...]:
    listed = written if isinstance(written, list) else [written]
    headings = [" ".join(re.sub("[|｜]", " ", one).split()) for one in listed if isinstance(one, str)]
    return tuple(one for one in headings if 0 < len(one) <= LONGEST_HEADING and one.isprintable())[:_MOST_HEADINGS]
