"""Errors as this front words them: with a code, with options as the form names them, and with no path of the server."""

import logging
import os
import re
import traceback
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from lifesent.errors import LifesentError, Message, Option, worded
from lifesent.workspace.uploads import UPLOAD_ID, UPLOADS

_STATUSES = {
    401: ("needs_token",),
    403: ("other_host", "other_site"),
    404: ("not_found", "no_import", "no_upload", "no_review", "no_label", "no_lesson", "no_job", "no_topic", "no_edit"),
    409: (
        "empty_workspace",
        "nothing_to_learn",
        "label_learned",
        "lesson_is_final",
        "upload_in_use",
        "cannot_cancel",
        "later_edit",
    ),
    429: ("too_many_waiting",),
    500: ("server_error", "damaged_workspace", "unusable_workspace"),
    507: ("no_room",),
}
_STATUS_BY_CODE = {code: status for status, codes in _STATUSES.items() for code in codes}
_COMMAND_ONLY = ("accurate", "max_unpacked_mb", "classes", "llm", "llm_context")


class Remedy(BaseModel):
    """An option that would settle a fault, with a value to try, or choices, or neither."""

    name: str
    value: Any = None
    choices: list[Any] = []


class Fault(BaseModel):
    """An error or a warning. Programs should go by `code`, as the message's words may change."""

    code: str
    message: str
    options: list[Remedy] = []

    @property
    def status(self) -> int:
        return _STATUS_BY_CODE.get(self.code, 422)


def as_fault(message: str, folder: Path, code: str = "bad_input") -> Fault:
    """`code` is for a message that has none. `folder` is the workspace."""
    text = _without_paths(worded(message, _as_field), folder)
    if not isinstance(message, Message):
        return Fault(code=code, message=text)
    options = [Remedy(name=name, value=value, choices=list(choices)) for name, value, choices in message.options]
    return Fault(code=message.code or code, message=text, options=options)


def fault_of(error: Exception, folder: Path) -> Fault:
    """A fault of our own is also logged."""
    if isinstance(error, LifesentError):
        return as_fault(error.message, folder)
    if isinstance(error, OSError) and error.strerror:
        problem = f"The workspace cannot be used ({error.strerror}), and is left as it was."
        return Fault(code="unusable_workspace", message=f"{problem} Check its free space and its permissions.")
    # Only its kind and place, since its message may quote a review.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("lifesent").error("%s%s", frames, type(error).__name__)
    return Fault(code="server_error", message="Something went wrong in lifesent. Its terminal shows where.")


def field_label(option: str) -> str:
    """Such as "Text column"."""
    return option.replace("_", " ").capitalize()


def value_label(value: Any) -> str:
    """A value as the form shows it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _as_field(option: Option) -> str:
    if option.name in _COMMAND_ONLY:
        return f"the command's option “{option.name.replace('_', '-')}”"
    value = "" if option.value is None else f": {value_label(option.value)}"
    return f"“{field_label(option.name)}{value}”"


def _without_paths(text: str, folder: Path) -> str:
    upload = re.escape(f"{folder / UPLOADS}{os.sep}") + UPLOAD_ID + re.escape(os.sep)
    return re.sub(upload, "", text).replace(str(folder), folder.name)
