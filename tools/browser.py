"""The Chromium or Chrome that is installed, without a window."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from lifesent.errors import LifesentError

_NAMES = ("chromium", "google-chrome", "chromium-browser")


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def open_browser() -> Iterator[Browser]:
    if not (program := find_browser()):
        raise LifesentError("This needs Chromium or Chrome on PATH. On Debian: apt install chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser
