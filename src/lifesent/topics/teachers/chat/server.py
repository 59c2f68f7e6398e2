"""A chat model behind an OpenAI-compatible API. Nothing else in the library sends a review's text anywhere."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lifesent.analysis.listener import SILENT, Listener, counted
from lifesent.errors import LifesentError, require_extra
from lifesent.storage.atomic import atomic_path
from lifesent.storage.cache import cache_root
from lifesent.storage.checksums import hash_value
from lifesent.topics.teachers.chat import Llm
from lifesent.topics.teachers.chat.prompt import Labels, Prompt
from lifesent.topics.teachers.chat.reply import unusable

USUAL_CONTEXT = 4096
"""In tokens. It is Ollama's default, which cuts a longer prompt without an error."""
_OPENAI = "https://api.openai.com/v1"
_RETRIES = 2
_WAIT_SECONDS = 600
_KEPT_SECONDS = 7 * 24 * 3600
_UNSUPPORTED = (400, 422, 500, 501)
"""How servers answer a setting that they lack."""
_REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    403: "Check OPENAI_API_KEY.",
    404: "Check the model's name in {llm}, and that OPENAI_BASE_URL ends as it should, often in /v1.",
    429: "Wait, or check your quota, and try again. Finished replies are kept.",
}


class Server:
    """Making one sends nothing."""

    def __init__(self, llm: Llm, listener: Listener = SILENT) -> None:
        require_extra("llm", "openai")
        import openai

        self.model, self.language, self.context = str(llm.model), llm.language, llm.context or USUAL_CONTEXT
        self.listener, self.requests, self.tokens = listener, 0, 0
        self._key, address = (os.environ.get(name, "").strip() for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"))
        if not (self._key or address):
            raise _fault(
                "No chat model's server is set.",
                "Set OPENAI_BASE_URL, as to http://localhost:11434/v1 for Ollama, or OPENAI_API_KEY for OpenAI.",
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise _fault("OPENAI_API_KEY has a character that no key has.", "Copy it again.")
        host, self.host = _host_of(address or _OPENAI)
        # A redirect, or a proxy before a local server, would take the text to a host that the user was not told of.
        transport = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not _is_local(host))
        self._client = openai.OpenAI(
            base_url=address or _OPENAI,
            # The client wants one even for a server that has none.
            api_key=self._key or "none",
            max_retries=_RETRIES,
            http_client=transport,
        )
        self._settings = [("temperature", "response_format"), ("response_format",), ()]
        self._kept: list[Path] = []

    def ask(self, prompt: Prompt) -> Labels:
        """A reply that cannot be used gets one more try. One that can is kept, in case the run is cut short."""
        kept = _replies() / hash_value([self.host, self.model, prompt.text])
        self._kept.append(kept)
        with suppress(OSError, ValueError):
            return prompt.read(kept.read_text(encoding="utf-8"))
        try:
            labels = prompt.read(reply := self._reply(prompt))
        except LifesentError as error:
            if error.code != "bad_reply":
                raise
            labels = prompt.read(reply := self._reply(prompt, f"\n\nYou have tried once. {error}"))
        with suppress(OSError), atomic_path(kept, private=True) as partial:
            partial.write_text(reply, encoding="utf-8", errors="replace")
        return labels

    def close(self, *, is_done: bool) -> None:
        """Replies hold customers' words, so they are kept only for as long as they are of use."""
        self._client.close()
        for file in _replies().glob("*"):
            with suppress(OSError):
                if (is_done and file in self._kept) or file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    file.unlink()
        if self.requests:
            used = counted(self.tokens, "token") if self.tokens else "tokens that it did not count"
            self.listener.announce(f"{self.host} answered {counted(self.requests, 'request')}, with {used}.")

    def _reply(self, prompt: Prompt, remark: str = "") -> str:
        completion = self._completion(prompt.text + remark, prompt.schema)
        self.requests += 1
        try:
            self.tokens += getattr(completion.usage, "total_tokens", 0) or 0
            ending, message = completion.choices[0].finish_reason, completion.choices[0].message
            refusal, content = message.refusal, str(message.content or "")
        except (AttributeError, LookupError, TypeError):
            raise _fault(f"{self.host} does not answer as a chat server does.", "Check OPENAI_BASE_URL.") from None
        if refusal or ending == "content_filter":
            raise unusable("the model refused to answer")
        if ending == "length":
            raise unusable("it was cut off at the server's limit of tokens")
        return content

    def _completion(self, text: str, shape: dict[str, Any]) -> Any:
        """The client retries a lost connection, a time-out, a rate limit and a server's fault by itself."""
        import openai

        wanted = {"type": "json_schema", "json_schema": {"name": "topics", "strict": True, "schema": shape}}
        settings: dict[str, Any] = {"temperature": 0, "response_format": wanted}
        try:
            return self._client.chat.completions.create(
                model=self.model,
                messages=[{"role": "user", "content": text}],
                timeout=openai.Timeout(_WAIT_SECONDS, connect=10),
                **{name: settings[name] for name in self._settings[0]},
            )
        except openai.APITimeoutError:
            fault = _fault(f"{self.host} did not answer in time.", "Try again, or give {llm} a quicker model.")
        except (openai.APIConnectionError, ValueError):
            fault = _fault(f"No chat server answers at {self.host}.", "Start it, or check OPENAI_BASE_URL.")
        except openai.APIStatusError as error:
            if error.status_code in _UNSUPPORTED and self._settings[1:]:
                del self._settings[0]
                return self._completion(text, shape)
            # A server that refuses a key may quote some of it.
            said = f"Error code: {error.status_code}" if error.status_code in (401, 403) else error.message
            said = " ".join((said.replace(self._key, "…") if self._key else said).split())[:300].rstrip(".")
            remedy = _REMEDIES.get(error.status_code, "Check {llm} and OPENAI_BASE_URL.")
            fault = _fault(f"{self.host} refused the request for {self.model!r} ({said}).", remedy)
        # Out here it has no link to the client's error, which a traceback would show.
        raise fault


@contextmanager
def connected(llm: Llm, listener: Listener) -> Iterator[Server | None]:
    """None unless a model is named. Put all the work inside, so that the replies outlast any interruption of it."""
    if not llm.model:
        if llm.language or llm.context:
            raise LifesentError("No chat model is named.", "Give {llm} too.", code="bad_option")
        yield None
        return
    server, is_done = Server(llm, listener), False
    try:
        yield server
        is_done = True
    finally:
        server.close(is_done=is_done)


def _replies() -> Path:
    """Never in a workspace, which must hold nothing of an import that was removed."""
    return cache_root() / "replies"


def _host_of(address: str) -> tuple[str, str]:
    """Alone, and with its port. The rest of an address may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isprintable():
            return parts.hostname, parts.netloc.rpartition("@")[2]
    raise _fault("OPENAI_BASE_URL is no address.", "Write it as in http://localhost:11434/v1.")


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost"


def _fault(problem: str, remedy: str) -> LifesentError:
    return LifesentError(problem, remedy, code="llm_failed")
