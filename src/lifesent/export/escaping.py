"""Users' text, made unable to act on a terminal or a page."""

import re

# Controls but tab and line feed, the marks that reverse the text after them, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202b\u202d\u202e\u2066-\u2068]")


def harmless(text: str) -> str:
    """Text with its control characters escaped as JSON escapes them, so JSON keeps its meaning."""
    return text if text.isprintable() else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def as_paragraphs(text: str) -> str:
    """Text of the same length, with a space for each control character but tab and line feed."""
    return text if text.isprintable() else _UNSAFE.sub(" ", text)


def printable(text: str) -> str:
    """One line, without the control characters that XML and TeX refuse or that reverse the text after them."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)
