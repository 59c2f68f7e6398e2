"""Published files, taken from a mirror, the cache or the network, and checked on every use."""

import hashlib
import os
import sys
import time
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from lifesent.errors import LifesentError, require_extra
from lifesent.storage.atomic import atomic_path
from lifesent.storage.cache import cache_root

ATTEMPTS = 3
TIMEOUT_SECONDS = 30.0
"""The longest wait for a connection or for the next bytes."""
BACKOFF_SECONDS = 2.0
"""Scales the pauses between attempts, where the server names none with Retry-After."""
_LONGEST_PAUSE_SECONDS = 120
_CHUNK_BYTES = 1 << 16
_PASSING_REFUSALS = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))
_REASONS = {"SSLError": "no secure connection could be made", "ChunkedEncodingError": "the file was cut off"}


@dataclass(frozen=True)
class Resource:
    """A published file, with whatever is known of its bytes."""

    name: str
    """Its path within the mirror and the cache, such as "amazon20/Baby.txt"."""
    url: str
    sha256: str | None = None
    size: int | None = None
    md5: str | None = None

    @property
    def cached(self) -> Path:
        return cache_root() / "downloads" / self.name

    @property
    def record(self) -> Path:
        """Where the SHA-256 of the first copy is kept, if the publisher gives no checksum."""
        return self.cached.with_name(f"{self.cached.name}.sha256")


def fetch(resource: Resource) -> Path:
    """The path of a checked copy: the one in LIFESENT_MIRROR, else the cached one, which is downloaded if missing."""
    try:
        if mirrored := _in_mirror(resource):
            _check(resource, mirrored, str(mirrored), f"Replace it with {resource.url}, or remove it from the mirror.")
            return mirrored
        return _through_cache(resource)
    except OSError as error:
        raise LifesentError(
            f"Cannot fetch {resource.name}: {error}. Check the free space and the permissions, "
            "or set LIFESENT_CACHE to another folder."
        ) from None


def _in_mirror(resource: Resource) -> Path | None:
    if not (mirror := os.environ.get("LIFESENT_MIRROR")):
        return None
    if not Path(mirror).is_dir():
        raise LifesentError(f"LIFESENT_MIRROR is {mirror}, which is not a folder. Correct it or unset it.")
    path = Path(mirror) / resource.name
    return path if path.is_file() else None


def _through_cache(resource: Resource) -> Path:
    from filelock import FileLock

    path = resource.cached
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f"{path.name}.lock")):
        if path.is_file():
            _check(resource, path, str(path), "Delete it and run again.")
        else:
            with atomic_path(path) as partial:
                _download(resource, partial)
                _check(resource, partial, resource.url, _remedy(resource))
    return path


def _check(resource: Resource, path: Path, origin: str, remedy: str) -> None:
    """Refuse a file whose bytes are not the published ones or, failing those, the ones first seen."""

    def compare(what: str, found: object, expected: object, also: str = "") -> None:
        if found != expected:
            raise LifesentError(
                f"{origin} is cut off or altered: its {what} is {found}, not {expected}. {remedy}{also}"
            )

    if resource.size is not None:
        compare("size in bytes", path.stat().st_size, resource.size)
    if resource.sha256:
        compare("SHA-256 checksum", _digest(path, "sha256"), resource.sha256)
    elif resource.md5:
        compare("MD5 checksum", _digest(path, "md5"), resource.md5)
    elif resource.record.is_file():
        recorded = resource.record.read_text(encoding="ascii", errors="replace").strip()
        also = f" That checksum was recorded on first use: to accept new contents, delete {resource.record}."
        compare("SHA-256 checksum", _digest(path, "sha256"), recorded, also)
    else:
        with atomic_path(resource.record) as partial:
            partial.write_text(_digest(path, "sha256") + "\n", encoding="ascii")


def _digest(path: Path, algorithm: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.new(algorithm, usedforsecurity=False)).hexdigest()


def _download(resource: Resource, target: Path) -> None:
    """Pooch's own retries are not used: they repeat a 404, and pay no heed to Retry-After."""
    require_extra("text", "pooch")
    import pooch
    import requests

    transfer = pooch.HTTPDownloader(
        progressbar=sys.stderr.isatty(),
        chunk_size=_CHUNK_BYTES,
        timeout=TIMEOUT_SECONDS,
        # Otherwise a .gz file may arrive unpacked.
        headers={"Accept-Encoding": "identity"},
    )
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return transfer(resource.url, target, None)
        except requests.RequestException as error:
            reply, pause = error.response, BACKOFF_SECONDS * attempt
            reason = _REASONS.get(type(error).__name__, "the server cannot be reached, or stopped answering")
            if reply is not None:
                reason = f"the server answered with status {reply.status_code}"
                if reply.status_code not in _PASSING_REFUSALS:
                    break
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    pause = min(int(asked), _LONGEST_PAUSE_SECONDS)
        if attempt < ATTEMPTS:
            time.sleep(pause)
    raise LifesentError(f"Cannot download {resource.url}: {reason}. {_remedy(resource)}")


def _remedy(resource: Resource) -> str:
    return (
        f"Check the network and run again, or save a good copy as {resource.name} "
        "in a folder and set LIFESENT_MIRROR to that folder."
    )
