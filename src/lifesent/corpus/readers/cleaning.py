"""A cell as the reviewer's own words."""

import html
import re
import unicodedata
from typing import Any

from lifesent.corpus.readers.table import is_blank

# Only real tags and whole entities, so that "<3", "a < b" and "R&D" stay.
_BREAK = re.compile(r"<(?:br|/?p|/?div|/?li|/?[uo]l|hr)(?:\s+[\w-]+=[^<>]{0,2000})?\s*/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|font|img)(?:\s+[\w-]+=[^<>]{0,2000})?\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_STAR_TITLES = ("One Star", "Two Stars", "Three Stars", "Four Stars", "Five Stars")
_STAR_TITLE = re.compile(r"\A\w+ Stars?(?::|\Z)")
_HOTEL_REPLY = re.compile(r"(?:宾馆|酒店)反馈\s*(?:\d{4}年|[:：])")
_PLACEHOLDERS = {"此用户未填写评价内容", "您没有填写内容，默认好评", "此用户没有填写评论!", "此用户没有填写评价。"}
_SURROGATE = re.compile("[\ud800-\udfff]")


def clean_text(cell: Any) -> str:
    """Without markup, a shop's placeholder, a hotel's reply or a leading "Five Stars"."""
    text = cell if type(cell) is str else "" if is_blank(cell) else str(cell)
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", text))
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    text = text.strip()
    if text.startswith(_STAR_TITLES):
        text = _STAR_TITLE.sub("", text).lstrip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text)).replace("\xa0", " ")
        text = _HOTEL_REPLY.split(text, maxsplit=1)[0].rstrip()
        return "" if text in _PLACEHOLDERS else text
    return text
