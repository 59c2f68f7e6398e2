"""What particular sites and tools put in their cells. Every entry applies to every file.

To support another export, add to these. The names that exports give their columns are in `columns/names.py`.
"""

PLACEHOLDERS = {
    # Databases, R and pandas
    *("na", "null", "\\n", "undefined", "(empty)", "(missing)", "[]", "nan", "-nan", "none", "nat", "#n/a n/a"),
    *("1.#ind", "-1.#ind", "1.#qnan", "-1.#qnan"),
    # Excel
    *("#n/a", "#na", "#nv", "(blank)", "#name?", "#value!", "#ref!", "#error!", "#null!", "#div/0!", "#num!"),
    *("#spill!", "#calc!"),
    # People
    *("n/a", "n.a", "n\\a", "nil", "not applicable", "no comment", "no comments"),
    *("-", "--", "---", "–", "—", ".", "..", "...", "…", "?"),
    # Scrapers, Steam and Google Maps
    *("no review", "no review text", "no text", "no title", "review text not found", "early access review"),
    "the user didn't write a review, and has left just a rating",
    # Booking.com
    *("no negative", "no positive", "there are no comments available for this review"),
    *("this guest didn't leave a comment", "this review is hidden because it doesn't meet our guidelines"),
    # JD.com and Taobao
    *("此用户未填写评价内容", "您没有填写内容，默认好评", "此用户没有填写评论", "此用户没有填写评价"),
    # Reddit
    *("[deleted]", "[removed]", "[deleted by user]", "[removed by reddit]", "[ removed by reddit ]"),
}
"""What stands in the text of a review that has none, in lower case."""
NOTICES = ("This is an automated posting.",)
"""The end of a text that a site, here Airbnb, wrote in a review's place."""
RATING_TITLES = ("One Star", "Two Stars", "Three Stars", "Four Stars", "Five Stars")
"""Amazon's title for a review that has none."""
REPLY = r"(?:宾馆|酒店)反馈\s*(?:\d{4}年|[:：])"
"""The start of a hotel's reply, which Ctrip joins to the review."""
TRANSLATION = r"(?i)\((?:(?:Transl|Trad|Übers|Verta)\w+ \w+ Google|Von Google übersetzt)\)"
ORIGINAL = r"(?i)\((?:Origin(?:ale?|eel)|\w+ d'origine)\)"
"""Google Maps puts these before a translation, and before an original that follows it."""
SUBHEADER = r"(?i)\{.ImportId.*|(Open-Ended )?Response"
"""A cell of a row with which Qualtrics or SurveyMonkey continues the header."""
OTHER_RECORDS = {"im:name", "im:artist"}
"""The keys of the App Store feed's entry about the app, which is no review."""

_FIVE_GRADES = (
    ("很差", "较差", "还行", "推荐", "力荐"),  # Douban
    ("one", "two", "three", "four", "five"),  # Google Maps
    [f"bubble_{stars}0" for stars in range(1, 6)],  # TripAdvisor
    [f"ui_bubble_rating bubble_{stars}0" for stars in range(1, 6)],
)
VERDICTS = {
    **{phrase: f"{stars}/5" for grades in _FIVE_GRADES for stars, phrase in enumerate(grades, 1)},
    "promoter": "positive",
    "passive": "neutral",
    "detractor": "negative",  # Net Promoter surveys
    "recommended": "positive",
    "not recommended": "negative",  # Steam
    **dict.fromkeys(("offered", "unoffered", "not offered"), "unrated"),  # Zendesk
}
"""Phrases, each with the label or rating that it stands for."""
