"""Has a language model write everyday headings, through an OpenAI-compatible endpoint that the user names."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Self

import httpx

from jobun.errors import InputError, SourceError
from jobun.index.bank.fingerprints import fingerprint
from jobun.index.bank.rows import LONGEST_HEADING, BankRow
from jobun.japanese.data_files import DATA
from jobun.plumbing.controls import without_controls
from jobun.plumbing.hosts import is_this_machine
from jobun.plumbing.retrying import BusyError, with_retries
from jobun.statute.model import Provision

_BATCH_TOKENS = 3200
"""With the instructions and the title, a request and its reply fit a context of 4,000."""
_TOKENS_A_CHARACTER = 1.5
"""Allows for tokenisers that part a kanji into bytes."""
_REPLY_TOKENS = 250
_LONGEST_SENT = 1500
_LONGEST_NAME = 100
_LONGEST_MESSAGE = 300
_MOST_HEADINGS = 8
_RETRY_SECONDS = (1, 4, 15)
# A chat template may open the block itself, and a reply that is cut off never closes it.
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)


class HeadingWriter:
    """Sends only the law's text."""

    def __init__(self, endpoint: str, model: str, key: str = "") -> None:
        if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", endpoint):
            raise InputError("the endpoint must be an http or https address, such as http://127.0.0.1:11434/v1")
        if not (key.isascii() and key.isprintable()):
            raise InputError("the API key holds characters that cannot be sent")
        self._url = endpoint.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._model, self._key = model, key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        try:
            # To a proxy, the loopback is its own machine. Given a transport, httpx uses no proxy.
            direct = httpx.HTTPTransport() if is_this_machine(httpx.URL(self._url).host) else None
        except httpx.InvalidURL as error:
            raise InputError(f"the endpoint is not a valid address: {error}") from None
        self._client = httpx.Client(headers=headers, timeout=httpx.Timeout(300, connect=5), transport=direct)
        self._instructions = (DATA / "bank" / "instructions.txt").read_text("utf-8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def write(self, title: str, provisions: Sequence[Provision]) -> list[BankRow]:
        """Rows for those of the provisions that the model gave usable headings for."""
        prompt = {"法令": title[:_LONGEST_NAME], "条文": {one.key: _sent(one) for one in provisions}}
        reply, is_cut_off = self._complete(json.dumps(prompt, ensure_ascii=False))
        answer = _THOUGHTS.sub("", reply)
        found = [(one, _usable(_value_of(one.key, answer))) for one in provisions]
        rows = [BankRow(one.key, headings, fingerprint(one)) for one, headings in found if headings]
        if not is_cut_off or len(provisions) == 1:
            return rows
        # A shorter request leaves the model more room, and needs less of it.
        left = [one for one, headings in found if not headings]
        halves = (left[: len(left) // 2], left[len(left) // 2 :])
        return rows + [row for half in halves if half for row in self.write(title, half)]

    def _complete(self, prompt: str) -> tuple[str, bool]:
        """The reply, and whether it was cut off."""
        messages = [{"role": "system", "content": self._instructions}, {"role": "user", "content": prompt}]

        def attempt() -> httpx.Response:
            try:
                response = self._client.post(self._url, json={"model": self._model, "messages": messages})
            except httpx.HTTPError as error:
                raise SourceError(f"cannot reach the model's endpoint: {error}") from error
            if response.is_success:
                return response
            status = f"{response.status_code} {response.reason_phrase}"
            failure = SourceError(f"the model's endpoint answered {status}{self._said(response)}")
            raise BusyError(failure) if response.status_code == 429 or response.is_server_error else failure

        response = with_retries(attempt, _RETRY_SECONDS)
        try:
            choice = response.json()["choices"][0]
            return str(choice["message"]["content"] or ""), choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError) as error:
            cause = f"the endpoint's reply is not a chat completion, so check its address{self._said(response)}"
            raise SourceError(cause) from error

    def _said(self, response: httpx.Response) -> str:
        """The server's own message on one line, to follow ours. Some repeat the key."""
        try:
            said = response.json()
        except ValueError:
            said = response.text
        for name in ("error", "message", "detail"):
            said = said.get(name) or said if isinstance(said, dict) else said
        line = " ".join((str(said).replace(self._key, "***") if self._key else str(said)).split())
        return f": {without_controls(line)[:_LONGEST_MESSAGE]}" if line else ""


def batches(provisions: Sequence[Provision]) -> Iterator[list[Provision]]:
    """Neighbours go together, so that the model sees what 前項 means."""
    batch: list[Provision] = []
    for provision in provisions:
        if batch and sum(map(_tokens_for, [*batch, provision])) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(provision)
    if batch:
        yield batch


def _sent(provision: Provision) -> dict[str, str]:
    return {"見出し": provision.caption[:_LONGEST_NAME], "本文": provision.text[:_LONGEST_SENT]}


def _tokens_for(provision: Provision) -> float:
    """Its share of the request and of the reply."""
    sent = json.dumps({provision.key: _sent(provision)}, ensure_ascii=False)
    return len(sent) * _TOKENS_A_CHARACTER + _REPLY_TOKENS


def _value_of(key: str, answer: str) -> object:
    """Read key by key, since models wrap their JSON in a fence or a sentence, and its end may be cut off."""
    value = None
    for spelling in {json.dumps(key), json.dumps(key, ensure_ascii=False)}:
        for found in re.finditer(re.escape(spelling) + r"\s*:\s*", answer):
            with suppress(ValueError, RecursionError):
                value = json.JSONDecoder().raw_decode(answer, found.end())[0]
    return value


def _usable(written: object) -> tuple[str, ...]:
    listed = written if isinstance(written, list) else [written]
    headings = [" ".join(re.sub("[|｜]", " ", one).split()) for one in listed if isinstance(one, str)]
    return tuple(one for one in headings if 0 < len(one) <= LONGEST_HEADING and one.isprintable())[:_MOST_HEADINGS]
