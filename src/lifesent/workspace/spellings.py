"""Cells that differ only in case, spacing or Unicode form are one value."""

import unicodedata
from collections import Counter
from collections.abc import Mapping


def spelling_key(cell: str) -> str:
    """What all the spellings of a value share."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def usual_spellings(uses: Mapping[str, int]) -> dict[str, str]:
    """For each cell, the most used spelling of its value."""
    tidied = {cell: " ".join(unicodedata.normalize("NFC", cell).split()) for cell in uses}
    totals: Counter[str] = Counter()
    for cell, count in uses.items():
        totals[tidied[cell]] += count
    usual: dict[str, str] = {}
    for spelling in sorted(totals, key=lambda spelling: (-totals[spelling], spelling)):
        usual.setdefault(spelling_key(spelling), spelling)
    return {cell: usual[spelling_key(cell)] for cell in uses}
