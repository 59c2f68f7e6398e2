"""Surveys: questions as headers, further header rows, and columns that repeat a few values."""

import csv
import io

import pytest

from lifesent.errors import LifesentError

ANSWERS = ["A fine kettle, it boils fast.", "It broke in two days.", "Good value for us.", "I sent it back, sadly."]
DATES = [f"2024-05-0{day} 09:00:00" for day in range(1, 5)]
ASKED = "Please tell us about your order."
HOW_FOUND = ["From a friend of mine", "From an online search"] * 2


def rows(headers, *columns):
    return [*headers, *zip(*columns, strict=True)]


IMPORT_IDS = ['{"ImportId":"startDate"}', '{"ImportId":"QID1"}', '{"ImportId":"QID2_TEXT"}']
SURVEYS = {
    "Answer": rows([["Respondent", "Question", "Answer"]], "1234", ["How was our delivery?"] * 4, ANSWERS),
    "Response": rows([["Question Text", "Response"]], ["Describe the kettle", "Describe the box"] * 2, ANSWERS),
    "Details": rows([["Feedback", "Details"]], ["Product issue", "Other"] * 2, ANSWERS),
    "What did you think of it?": rows(
        [["Timestamp", "How would you rate it?", "What did you think of it?"]], DATES, "5142", ANSWERS
    ),
    "Anything else you want to add?": rows(
        [["Timestamp", "How did you hear of us?", "Anything else you want to add?"]], DATES, HOW_FOUND, ANSWERS
    ),
    "Why did you give that score?": rows(
        [["Email Address", "What is your name?", "Why did you give that score?"]],
        [f"{name}@example.com" for name in "abcd"],
        ["Ann Mary Lee", "Bo Van Dam", "Cy Old Young", "Di De Luca"],
        ANSWERS,
    ),
    "Q2": rows(
        [["StartDate", "Q1", "Q2"], ["Start Date", "How did you hear of us?", ASKED], IMPORT_IDS],
        DATES,
        HOW_FOUND,
        ANSWERS,
    ),
    "Q7": rows([["V8", "Q1", "Q7"], ["StartDate", "How often do you order?", ASKED]], DATES, "1234", ANSWERS),
    "Comments": rows(
        [["StartDate", "Rating", "Comments"], ["Start Date", "How do you rate us?", ASKED], IMPORT_IDS],
        DATES,
        "5142",
        ANSWERS,
    ),
    "Remarks": rows(
        [["StartDate", "Duration", "Remarks"], ["Start Date", "Duration (in seconds)", ASKED]],
        DATES,
        ["61", "75", "80", "92"],
        ANSWERS,
    ),
    ASKED: rows(
        [["Start Date", "Would you order again?", ASKED], ["", "Response", "Open-Ended Response"]],
        DATES,
        ["Yes", "No"] * 2,
        ANSWERS,
    ),
}


def saved(table, separator=","):
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(table)
    return buffer.getvalue()


def with_blank_rows(table):
    return [line for row in table for line in (row, [""] * len(row))]


SAVINGS = {
    "plain": saved,
    "semicolons": lambda table: saved(table, ";"),
    "tabs in UTF-16": lambda table: saved(table, "\t").encode("utf-16"),
    "spaces": lambda table: saved([[f" {cell}" for cell in row] for row in table]),
    "a title": lambda table: saved([["Spring survey"], [], *table]),
    "blank rows": lambda table: saved(with_blank_rows(table)),
    "capitals": lambda table: saved([[cell.upper() for cell in table[0]], *table[1:]]),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("column", SURVEYS)
def test_the_answers_are_the_reviews_however_the_survey_is_saved(read, column, saving):
    file = read(SAVINGS[saving](SURVEYS[column]), "survey.csv")
    assert (file.layout.text_column.strip().casefold(), file.texts) == (column.casefold(), ANSWERS)


def test_a_survey_without_answers_has_no_reviews(read):
    assert read("Date,Question,Answer,Review_Date\n", text_column=3).texts == []
    assert read("Review_Date,Negative_Review,Positive_Review\n", text_column=3).texts == []


def test_a_row_of_choices_continues_the_header_and_gives_no_labels(read):
    headers = [["Start Date", "Order again?", "Rate these", "", "Details"], ["", "Response", "Speed", "Price", ""]]
    file = read(saved(rows(headers, DATES, ["Yes", "No"] * 2, "5142", "5142", ANSWERS)))
    assert (file.texts, file.layout.label_column) == (ANSWERS, None)


def test_an_answer_that_reads_like_a_header_is_kept(read):
    assert read("id,topic,text\n1,Response,It came late\n2,Price,A bargain\n").texts == ["It came late", "A bargain"]


def test_a_question_beside_a_familiar_name_is_plainly_the_header(read):
    file = read(saved(rows([["date", "Any other comments?"]], DATES, ANSWERS)))
    assert (file.texts, file.layout.warnings) == (ANSWERS, [])


def test_a_question_can_name_a_coded_column(read):
    assert read(saved(SURVEYS["Q2"]), text_column="How did you hear of us?").texts == HOW_FOUND


def test_a_review_that_asks_a_question_is_no_header(read):
    reviews = ["Why would you sell this?", *ANSWERS]
    assert read("".join(f"{text}\t{place % 2}\n" for place, text in enumerate(reviews))).texts == reviews
    assert read("\n".join(reviews)).texts == reviews


def test_reviews_that_repeat_are_still_the_reviews(read):
    file = read("review,reply\n" + "Good,Thank you for the kind words\nBad,We are sorry to hear of that\n" * 5)
    assert file.texts == ["Good", "Bad"] * 5


def test_a_column_of_questions_is_not_read_silently(read):
    [warning] = read("id,text\n" + "1,How was our delivery?\n" * 4).layout.warnings
    assert "repeats questions" in warning


@pytest.mark.parametrize("cell", ["05/13/2024 09:00:00 AM", "13 May 2024", "Mon May 13 09:00:00 UTC 2024"])
def test_dates_do_not_stand_in_for_missing_answers(read, cell):
    with pytest.raises(LifesentError, match="no column looks like review text"):
        read(f"Start Date,Rating\n{cell},5\n{cell.replace('13', '14')},1\n")
