"""`python -m tools.bundled_example` writes the example that ships in the package: a year of a made-up grocery app.

Its story: substitutions improve in May, version 5.0 breaks the login in September, most of all on Android, and coupons
fail from November.
"""

import csv
import io
import random
import re
import tomllib
from datetime import date, timedelta
from pathlib import Path

from lifesent.analysis.sources import EXAMPLE
from lifesent.report.trends.sample import SHORTEST_PASTED

_HEADER = ("review id", "date", "app", "version", "stars", "review")
_REVIEWS = 4200
_SENTENCES = tomllib.loads(Path(__file__).with_name("example_sentences.toml").read_text(encoding="utf-8"))
_ANDROID, _IPHONE, _WEB = "Basket for Android", "Basket for iPhone", "Basket on the web"
_VERSIONS = {"4.6": date(2025, 1, 1), "4.7": date(2025, 3, 10), "4.8": date(2025, 6, 2), "5.0": date(2025, 9, 1)}
_CHOICE = re.compile(r"\{(.*?)\}")
_STARS = {"grave": (1, 1, 1, 2, 2, 3), "mild": (2, 2, 3, 3, 4)}
_MILD = {"substitutions", "fees"}


def example_csv() -> str:
    draw, text = random.Random(0), io.StringIO()
    days = sorted(date(2025, 1, 1) + timedelta(draw.randrange(365)) for _ in range(_REVIEWS))
    seen: set[str] = set()
    rows = [(f"R{number}", *_row(day, draw, seen)) for number, day in enumerate(days, start=10_001)]
    csv.writer(text, lineterminator="\n").writerows([_HEADER, *rows])
    return text.getvalue()


def _row(day: date, draw: random.Random, seen: set[str]) -> tuple[date, str, str, int, str]:
    app = draw.choices((_ANDROID, _IPHONE, _WEB), (4, 4, 2))[0]
    version = max(name for name, released in _VERSIONS.items() if released <= day)
    faults = [fault for fault, chance in _chances(day, app, version).items() if draw.random() < chance]
    while True:
        stars, review = _complaining(faults, draw) if faults else _content(draw)
        # Two people seldom write the same long review, so a report would take it for a pasted one.
        if len(review) < SHORTEST_PASTED or review not in seen:
            seen.add(review)
            return day, app, version, stars, review


def _chances(day: date, app: str, version: str) -> dict[str, float]:
    """That a review has each complaint."""
    broken_login = {_ANDROID: 0.27, _IPHONE: 0.07, _WEB: 0.01}[app] if version == "5.0" else 0
    return {
        "late": 0.07,
        "missing": 0.042,
        "login": 0.012 + 0.6 * broken_login,
        "login_after_the_update": 0.4 * broken_login,
        "refund": 0.028,
        "substitutions": 0.07 if day.month < 5 else 0.015,
        "fees": 0.07 if app == _WEB else 0.015,
        "mouldy": 0.018,
        "coupon": 0.055 if day.month >= 11 else 0,
    }


def _complaining(faults: list[str], draw: random.Random) -> tuple[int, str]:
    stars = draw.choice(_STARS["mild" if _MILD.issuperset(faults) else "grave"])
    sentences = [_sentence("complaints", fault, draw) for fault in faults]
    if stars >= 3 or draw.random() < 0.15:
        sentences.insert(0, _sentence("praise", draw.choice(list(_SENTENCES["praise"])), draw))
    if stars <= 2 and draw.random() < 0.5:
        sentences.append(_sentence("asides", "angry", draw))
    return stars, _review(sentences, draw)


def _content(draw: random.Random) -> tuple[int, str]:
    if draw.random() < 0.03:
        return 3, _review([_sentence("asides", "lukewarm", draw)], draw)
    liked = draw.sample(list(_SENTENCES["praise"]), draw.choice((1, 1, 2)), counts=(5, 3, 4, 2, 2))
    sentences = [_sentence("praise", name, draw) for name in dict.fromkeys(liked)]
    if draw.random() < 0.4:
        sentences.append(_sentence("asides", "glad", draw))
    # A few people take one star for the best.
    return draw.choices((5, 4, 1), (70, 30, 0.4))[0], _review(sentences, draw)


def _review(sentences: list[str], draw: random.Random) -> str:
    opening = [_sentence("asides", "opening", draw)] if draw.random() < 0.2 else []
    return " ".join(opening + sentences)


def _sentence(kind: str, name: str, draw: random.Random) -> str:
    return _CHOICE.sub(lambda found: draw.choice(found[1].split("|")), draw.choice(_SENTENCES[kind][name]))


if __name__ == "__main__":
    EXAMPLE.write_text(example_csv(), encoding="utf-8", newline="\n")
