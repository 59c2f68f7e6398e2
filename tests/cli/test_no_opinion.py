"""Replies such as "Don't know" are in no share. The replies are model-written."""

import pytest

from support.command import write_csv

OPINIONS = ["No complaints, a lovely stay.", "Nothing works", "Not good"]
NON_ANSWERS = ["Don't know", "Nothing to add", "Nope", "idk"]
MODELS = [(), ("--classes", "3"), pytest.param(("--accurate",), marks=pytest.mark.slow)]


@pytest.fixture
def survey(tmp_path):
    return write_csv(tmp_path / "survey.csv", [(text,) for text in OPINIONS + NON_ANSWERS], ("text",))


@pytest.mark.parametrize("flags", MODELS)
def test_predict_gives_them_no_sentiment(cli, survey, flags):
    result = cli("predict", survey, *flags)
    assert all(row["sentiment"] for row in result.rows[:3])
    assert {(row["sentiment"], row["note"]) for row in result.rows[3:]} == {("", "no opinion")}
    assert "4 no opinion" in result.err and "empty" not in result.err


def test_the_summary_still_adds_up(cli, survey):
    summary = cli("predict", survey, "-o", "out.csv", "--json").json
    counts = {"rows": 7, "positive": 1, "negative": 2, "unreadable": 0, "empty_text": 4, "no_opinion": 4}
    assert summary.items() >= counts.items()


@pytest.mark.parametrize("flags", MODELS[::2])
def test_a_report_leaves_them_out(cli, survey, flags):
    summary = cli("report", survey, "--json", *flags).json["summary"]
    assert (summary["unhappy"], summary["reviews"], summary["rows"]) == (2, 3, 7)


def test_a_report_still_counts_their_stars(cli, tmp_path):
    rated = write_csv(tmp_path / "rated.csv", [("Nope", 1), ("Nothing to add", 5), ("Superb", 5)], ("text", "stars"))
    summary = cli("report", rated, "--json").json["summary"]
    assert (summary["unhappy"], summary["reviews"]) == (1, 3)


def test_nobody_is_asked_to_label_them(cli, survey):
    assert {row["text"] for row in cli("predict", survey, "--to-label", "7").rows} == set(OPINIONS)
