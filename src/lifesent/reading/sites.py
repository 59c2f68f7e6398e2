"""What is known about particular sites' and tools' exports. To support another, add a row.

No file is identified as one export: every row applies to every file. Names that any file might use are in `names`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

NPS = "nps"
"""The scale of the Net Promoter Score: 0 to 10, with bands of its own."""


class Export(NamedTuple):
    """What one site's or tool's files look like. Names ignore case, spacing and marks, and cells ignore case."""

    source: str
    texts: tuple[str, ...] = ()
    ratings: tuple[str, ...] = ()
    scales: Mapping[str, str] = {}
    """Of columns whose values alone would leave it unclear."""
    recommendations: tuple[str, ...] = ()
    """Columns of yes and no, which serve as labels where there is no rating."""
    dates: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()
    """What stands in the text of a review that has none."""
    notices: tuple[str, ...] = ()
    """The exact end of a text that the site wrote in a review's place."""
    rating_titles: tuple[str, ...] = ()
    """The rating in words, which the site gives as the title of a review that has none."""
    replies: tuple[str, ...] = ()
    """Patterns for the start of a seller's reply that is joined to a review outside ASCII."""
    verdicts: Mapping[str, str] = {}
    """Phrases, each with the label or rating that it stands for."""
    subheaders: tuple[str, ...] = ()
    """Patterns for a whole cell of a row that continues the header."""
    other_records: tuple[str, ...] = ()
    """Keys that only a record other than a review has, such as a feed's entry about the app."""
    translations: tuple[str, ...] = ()
    """What stands before a machine's translation. It has a round bracket."""
    originals: tuple[str, ...] = ()
    """What stands before the original, where that follows the translation."""


EXPORTS = (
    Export("Databases and R", placeholders=("na", "null", "\\n", "undefined", "(empty)", "(missing)", "[]")),
    Export(
        "pandas", placeholders=("nan", "-nan", "none", "nat", "#n/a n/a", "1.#ind", "-1.#ind", "1.#qnan", "-1.#qnan")
    ),
    Export("Excel's blanks", placeholders=("#n/a", "#na", "#nv", "(blank)")),
    Export(
        "Excel's errors",
        placeholders=("#name?", "#value!", "#ref!", "#error!", "#null!", "#div/0!", "#num!", "#spill!", "#calc!"),
    ),
    Export(
        "People, in words", placeholders=("n/a", "n.a", "n\\a", "nil", "not applicable", "no comment", "no comments")
    ),
    Export("People, in marks", placeholders=("-", "--", "---", "–", "—", ".", "..", "...", "…", "?")),
    Export("Scrapers", placeholders=("no review", "no review text", "no text", "no title", "review text not found")),
    Export("Airbnb", notices=("This is an automated posting.",)),
    Export("Amazon", rating_titles=("One Star", "Two Stars", "Three Stars", "Four Stars", "Five Stars")),
    Export("App Store", ratings=("im:rating",), scales={"im:rating": "1-5"}, other_records=("im:name", "im:artist")),
    Export(
        "Booking.com",
        scales={"Reviewer_Score": "1-10"},
        placeholders=(
            "No Negative",
            "No Positive",
            "There are no comments available for this review",
            "This guest didn't leave a comment",
            "This review is hidden because it doesn't meet our guidelines",
        ),
    ),
    Export("Ctrip", replies=(r"(?:宾馆|酒店)反馈\s*(?:\d{4}年|[:：])",)),
    Export("Douban", verdicts={"很差": "1/5", "较差": "2/5", "还行": "3/5", "推荐": "4/5", "力荐": "5/5"}),
    Export("Glassdoor", ratings=("rating_overall", "score_overall"), recommendations=("recommend",)),
    Export(
        "Google Maps",
        verdicts={"one": "1/5", "two": "2/5", "three": "3/5", "four": "4/5", "five": "5/5"},
        placeholders=("The user didn't write a review, and has left just a rating",),
        translations=(
            "(Translated by Google)",
            "(Übersetzt von Google)",
            "(Von Google übersetzt)",
            "(Traduit par Google)",
            "(Traducido por Google)",
            "(Traducción de Google)",
            "(Tradotto da Google)",
            "(Traduzido pelo Google)",
            "(Vertaald door Google)",
        ),
        originals=("(Original)", "(Avis d'origine)", "(Texte d'origine)", "(Originale)", "(Origineel)"),
    ),
    Export("Google Play", dates=("lastModified.seconds",)),
    Export(
        "JD.com and Taobao",
        placeholders=("此用户未填写评价内容", "您没有填写内容，默认好评", "此用户没有填写评论", "此用户没有填写评价"),
    ),
    Export(
        "Net Promoter surveys",
        scales={"NPS": NPS, "Net Promoter": NPS, "Likelihood to Recommend": NPS, "LTR": NPS},
        verdicts={"promoter": "positive", "passive": "neutral", "detractor": "negative"},
    ),
    Export("Qualtrics", subheaders=(r"\{.ImportId.*",)),
    Export(
        "Reddit",
        texts=("selftext",),
        placeholders=("[deleted]", "[removed]", "[deleted by user]", "[removed by reddit]", "[ removed by reddit ]"),
    ),
    Export(
        "Steam",
        placeholders=("Early Access Review",),
        recommendations=("voted_up", "recommended", "recommendation", "is_recommended", "Recommended IND"),
        verdicts={"recommended": "positive", "not recommended": "negative"},
    ),
    Export("SurveyMonkey", subheaders=("Open-Ended Response", "Response")),
    Export(
        "TripAdvisor",
        ratings=("bubbles", "bubble_rating"),
        verdicts={f"{prefix}bubble_{n}0": f"{n}/5" for n in range(1, 6) for prefix in ("", "ui_bubble_rating ")},
    ),
    Export("Zendesk", verdicts=dict.fromkeys(("offered", "unoffered", "not offered"), "unrated")),
)


def known(kind: str) -> list[Any]:
    """What all the exports have in one field. A mapping gives pairs."""
    fields = (getattr(export, kind) for export in EXPORTS)
    return [item for field in fields for item in (field.items() if isinstance(field, dict) else field)]
