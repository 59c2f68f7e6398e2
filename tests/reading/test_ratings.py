"""Ratings as sites and surveys write them."""

import pytest

from lifesent.cli.parts.flags import as_flag
from lifesent.errors import LifesentError, worded

SIGNS = {"positive": "+", "negative": "-", "neutral": "=", "unrated": "?"}
RECOMMEND = "How likely are you to recommend us to a friend?"


def table(column, values):
    return f"text\t{column}\n" + "".join(f"Some words here\t{value}\n" for value in values.split("|"))


@pytest.mark.parametrize(
    ("column", "values", "expected"),
    [
        ("rating", "5,0 sur 5 étoiles|3,0 von 5 Sternen|1,0 su 5 stelle|Оценка: 4 из 5", "+=-+"),
        ("rating", "5つ星のうち4.0|별 5개 중 1.0|5 yıldız üzerinden 3,0|٢٫٠ من ٥ نجوم", "+-=-"),
        ("rating", "4,0 de un máximo de 5 estrellas|2.0 颗星，最多 5 颗星|Rated 1 out of 5 stars", "+--"),
        ("rating", "9 van de 10|10点満点中2点", "+-"),
        ("Rating", "50|40|30|20|10", "++=--"),
        ("bubble_rating", "ui_bubble_rating bubble_50|bubble_10", "+-"),
        ("NPS_Score", "10|9|8|7|6|3|0", "++==---"),
        ("nps", "5|4", "--"),
        ("Net Promoter Score (0-10)", "9|7|6", "+=-"),
        (RECOMMEND, "10|8|6", "+=-"),
        ("NPS Group", "Promoter|Passive|Detractor", "+=-"),
        ("How would you rate your order?", "5|3|1", "+=-"),
        ("rating_overall", "5.0|2.0", "+-"),
        ("reviews.rating", "5|2", "+-"),
        ("Reviewer_Score", "9.6|2.5", "+-"),
        ("voted_up", "True|FALSE", "+-"),
        ("Recommended IND", "1|0", "+-"),
        ("reviews.doRecommend", "true|false|", "+-?"),
        ("Verdict", "Recommended|Not Recommended", "+-"),
        ("rating_count", "5|2", "??"),
        ("hotel_stars", "5|2", "??"),
    ],
)
def test_ratings(read, column, values, expected):
    assert "".join(SIGNS[status] for _, status in read(table(column, values)).pairs) == expected


def test_nps_can_be_named_as_a_scale(read):
    assert [status for _, status in read(table("score", "9|7|6"), scale="NPS").pairs] == [
        "positive",
        "neutral",
        "negative",
    ]


@pytest.mark.parametrize(("column", "values"), [("NPS_Score", "10|3"), ("voted_up", "1|0"), ("Reviewer_Score", "9|2")])
def test_an_exports_own_column_marks_the_header_below_a_row_of_groups(read, column, values):
    file = read("Details\tValues\n" + table(column, values))
    assert [status for _, status in file.pairs] == ["positive", "negative"]


def test_stars_win_over_a_recommendation(read):
    assert read("text,recommended,rating\nIt will do,yes,3\n").pairs == [("It will do", "neutral")]


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ("40|30|30", ["`--scale 10-50` would give 1 positive, 0 negative, 2 neutral."]),
        ("10|20", ["`--scale 10-50` would give 0 positive, 2 negative, 0 neutral."]),
        ("20|60|95|95", ["`--scale 1-100` would give 2 positive, 1 negative, 1 neutral."]),
        ("10|7|6", ["1-10` would give 2 positive, 0 negative", "nps` would give 1 positive, 1 negative"]),
        ("12|37|44", []),
        ("-2|0|2", ["`--scale -2-2` would give 1 positive, 1 negative, 1 neutral."]),
        ("-2|4|23", []),
    ],
)
def test_advice_shows_what_a_scale_would_give(read, values, advice):
    with pytest.raises(LifesentError, match="with `scale`") as refusal:
        read(table("rating", values))
    assert str(refusal.value).count("would give") == len(advice)
    assert all(sentence in worded(refusal.value.message, as_flag) for sentence in advice)
