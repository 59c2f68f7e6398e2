"""What counts as a review's text: placeholders, damage, and reviews in several columns."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.reading.cleaning import clean_text, clean_texts

MARKERS = ["NA", "None", "nan", "N/A", "n/a.", "#N/A", "NULL", "<NA>", "(null)", "\\N", "-", ".", " NaN ", "\u200b"]
MARKERS += ["No Negative", "NO POSITIVE", "There are no comments available for this review.", "[deleted]", "[Removed]"]
MARKERS += ["This guest didn’t leave a comment.", "此用户没有填写评论!", "Five Stars", "#DIV/0!"]
MARKERS += ["Early Access Review"]


def test_a_placeholder_is_no_text_and_its_cell_is_kept(read):
    file = read("id\treview\n0\tA fine lamp\n" + "".join(f"1\t{marker}\n" for marker in MARKERS))
    assert file.texts == ["A fine lamp"] + [""] * len(MARKERS)
    assert [record.fields["review"] for record in file.records[1:]] == MARKERS


@pytest.mark.parametrize(
    "text", ["None of it works", "Deleted", "No", "Nan loved it", "No negative points", ":(", "👎"]
)
def test_a_short_review_is_no_placeholder(text):
    assert clean_text(text) == text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("header", "name"), [("", "a.txt"), ("review\n", "a.txt"), ("review\n", "a.csv")])
def test_a_blank_line_keeps_its_row(read, header, name, newline):
    file = read(f"{header}A fine lamp\n\nIt broke\n  \n\nWorks well\n".replace("\n", newline), name)
    assert file.texts == ["A fine lamp", "", "It broke", "", "", "Works well"]


def misread(text, encoding, times=1):
    for _ in range(times):
        text = text.encode().decode(encoding)
    return text


@pytest.mark.parametrize(
    ("damaged", "text"),
    [
        (misread("It isn’t good", "cp1252"), "It isn’t good"),
        (misread("It isn’t good", "cp1252", times=2), "It isn’t good"),
        (misread("It isn’t good", "latin-1"), "It isn’t good"),
        (misread("It isn’t good", "mac-roman"), "It isn’t good"),
        (misread("Très déçu 😡", "cp1252"), "Très déçu 😡"),
        ("It isna\u0302€™t good", "It isn’t good"),
        ("It isn&acirc;&euro;&trade;t good", "It isn’t good"),
        ("It isn t good and I CAN T use it", "It isn't good and I CAN'T use it"),
        ("It isn 't good, I can’ t use it", "It isn't good, I can't use it"),
        ("It isnâ t good, I donât like it", "It isn't good, I don't like it"),
        ("I don?t like it, it won\ufffdt start, I didn\\'t ask", "I don't like it, it won't start, I didn't ask"),
        ("(Translated by Google) Rude staff\n\n(Original)\nUnfreundlich", "Rude staff"),
        ("Unfreundlich\n\n(Translated by Google)\nRude staff", "Rude staff"),
        ("(Traduit par Google) Très bon (Avis d'origine) Sehr gut", "Très bon"),
    ],
)
def test_damaged_text_is_mended(damaged, text):
    assert clean_texts(["Fine", damaged]) == ["Fine", text]


@pytest.mark.parametrize(
    "text", ["I won t-shirts", "An AT&T van t boned it", "Größe “XL” — naïve", "Pie (Original) is best"]
)
def test_sound_text_is_left_alone(text):
    assert clean_texts([text]) == [text]


FRAGMENTS = ["isn", "DON", "can", "t", "T", " ", "'", "?", "\\", "\ufffd", "-", "é", "\n", "&#39;", "<br>", "(", "n/a"]
FRAGMENTS += ["â€™", "\xa0", "\r", "Five Stars", ":", "(Translated by Google)", "\ud83d", "good " * 20, "â", "’"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.none() | st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join), max_size=6))
def test_cleaning_a_batch_equals_cleaning_each(cells):
    assert clean_texts(cells) == list(map(clean_text, cells))


TITLED = (
    "Review Title,Review Text,Stars\nA waste,I got it in May.,1\nPerfect!,,5\nFive Stars,Works,5\nGood…,Good lamp,4\n"
)


def test_titles_are_read_when_asked_for(read):
    assert read(TITLED, titles=True).texts == ["A waste.\nI got it in May.", "Perfect!", "Works", "Good lamp"]
    assert read(TITLED).texts == ["I got it in May.", "", "Works", "Good lamp"]
    assert read(TITLED, titles=True, text_column="Review Text").texts == read(TITLED).texts


def test_titles_that_a_site_filled_in_do_not_hide_the_real_ones(read):
    rows = [{"summary": "Five Stars", "reviewText": f"Lamp number {number}"} for number in range(20)]
    rows.append({"summary": "Useless", "reviewText": "It came on Monday"})
    assert read(json.dumps(rows), titles=True).texts[-1] == "Useless.\nIt came on Monday"


def test_a_products_title_is_not_the_reviews(read):
    reviews = ["Too dim to read by", "Bright and small", "It broke at once", "Good for the price"]
    for column in ("title", "product_title"):
        assert read(f"{column},text\n" + "".join(f"Best Lamp,{one}\n" for one in reviews), titles=True).texts == reviews


@pytest.mark.parametrize(
    "header",
    [
        "cons,pros",
        "CONS,PROS",
        "Negative_Review,Positive_Review",
        "Disliked,Liked",
        "the_bad,the_good",
        "What could be improved?,What went well?",
        "review_dislikes,review_likes",
        "What did you not like?,What did you like best?",
    ],
)
def test_liked_and_disliked_are_one_review_in_which_each_keeps_its_role(read, header):
    rows = "The noisy lift,The big breakfast\nNo Negative,The view from it\nThe smell there,No Positive\nNothing,All\n"
    assert read(f"{header}\n{rows}No Negative,No Positive\n").texts == [
        "Liked: The big breakfast.\nDisliked: The noisy lift",
        "Liked: The view from it",
        "Disliked: The smell there",
        "Liked: All.\nNo complaints.",
        "",
    ]


def test_several_named_columns_are_one_review(read):
    content = "first,second,pros,rating\nIt is not,good for tea,The lid,5\n"
    assert read(content, text_column=["first", 2]).texts == ["It is not.\ngood for tea"]
    file = read(content, text_column=["first", "pros"])
    assert (file.texts, file.layout.text_columns) == (["It is not.\nLiked: The lid"], ["first", "pros"])
