"""A made-up export of a grocery app's reviews, for the tests. Its sentences are model-written.

Complaints about the login treble in September.
"""

import csv
import random
from datetime import date
from pathlib import Path

HEADER = ("date", "app", "reviewer name", "stars", "review")
LOGIN_BREAKS_IN = 9
COMPLAINTS = {
    "delivery": (
        "The delivery was two hours late and nobody told me.",
        "My delivery was left in the rain at the wrong house.",
        "Delivery is always late, and the frozen things melt.",
        "They cancelled my delivery twice without any warning.",
    ),
    "login": (
        "The login fails every time since the update.",
        "I can't login, it says my password is wrong when it is not.",
        "The login is stuck in a loop and never accepts my password.",
        "Login is broken, and the reset link does not arrive.",
    ),
    "refund": (
        "Still waiting for a refund after three weeks.",
        "They refused a refund for the mouldy bread.",
        "The refund was promised and never paid.",
    ),
    "substitutions": (
        "The substitutions are absurd: cat food in place of tuna.",
        "Terrible substitutions, and no way to refuse them.",
        "The substitutions are dearer than what I asked for.",
    ),
    "fees": (
        "The fees are hidden until you pay, which is dishonest.",
        "The fees are now higher than the shopping itself.",
        "Ridiculous fees for such a small basket.",
    ),
}
PRAISE = (
    "The drivers are friendly and always helpful.",
    "Our driver was lovely and carried everything upstairs.",
    "Great drivers, who are so polite.",
    "The vegetables are fresh and taste wonderful.",
    "Excellent vegetables, better than I would pick myself.",
    "The search is quick and easy to use.",
    "I love the search, it finds everything.",
    "The delivery was fast and perfectly packed.",
)
_ANGER = ("", "Very disappointed.", "I will not use it again.", "Awful.")
_JOY = ("", "Highly recommended!", "Love it.", "Works perfectly.")
_APPS = {"Basket for Android": 1.3, "Basket for iPhone": 0.8, "Basket on the web": 0.9}
"""Each with how much more often it is complained of."""
_USUAL_SHARES = {"delivery": 0.08, "login": 0.04, "refund": 0.04, "substitutions": 0.03, "fees": 0.02}


def write_example_export(path: Path, monthly: int) -> Path:
    """A year of reviews."""
    draw = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADER, *(_row(month, draw) for month in range(1, 13) for _ in range(monthly))])
    return path


def _row(month: int, draw: random.Random) -> tuple[date, str, str, int, str]:
    app = draw.choice(list(_APPS))
    shares = _USUAL_SHARES | ({"login": 3 * _USUAL_SHARES["login"]} if month >= LOGIN_BREAKS_IN else {})
    faults = [draw.choice(COMPLAINTS[topic]) for topic, share in shares.items() if draw.random() < share * _APPS[app]]
    if faults:
        stars, sentences = draw.choice((1, 1, 2, 2, 3)), [*faults, draw.choice(_ANGER)]
    else:
        stars, sentences = draw.choice((4, 5, 5)), [draw.choice(PRAISE), draw.choice(_JOY)]
    day = date(2025, month, draw.randint(1, 28))
    return day, app, f"Shopper {draw.randrange(10**6)}", stars, " ".join(sentences).strip()
