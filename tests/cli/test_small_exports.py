"""Model-written files in the shapes of real exports, through the whole command. They need no mirror."""

import gzip
import json
from pathlib import Path

import pytest

GOOD, BAD, MIXED = "Excellent lamp, I love it.", "Terrible, a waste of money.", "It is a lamp."
RATED = [(GOOD, 5), (BAD, 1), (MIXED, 3), ("", 4), (BAD, 2)]
COUNTS = {"records": 5, "positive": 2, "negative": 2, "neutral": 1, "unrated": 0, "empty": 1, "repeated": 1}
TWO = {"records": 2, "positive": 1, "negative": 1, "neutral": 0, "empty": 0, "repeated": 0}


def each(template, rows=RATED):
    return "".join(template.format(text=text, stars=stars) for text, stars in rows)


JSON_LINES = "".join(json.dumps({"reviewText": text, "overall": float(stars)}) + "\n" for text, stars in RATED)
BLITZER = "<review>\n<rating>\n{stars}.0\n</rating>\n<review_text>\n{text}\n</review_text>\n</review>\n"
EXPORTS = {
    "amazon.json.gz": (gzip.compress(JSON_LINES.encode()), COUNTS),
    "amazon.tsv": ("star_rating\treview_body\n" + each("{stars}\t{text}\n"), COUNTS),
    "snap.txt": (each("review/score: {stars}.0\nreview/text: {text}\n\n"), COUNTS),
    "play_console.csv": (("Star Rating,Review Text\n" + each('{stars},"{text}"\n')).encode("utf-16"), COUNTS),
    "play_scrape.csv": ("userName,content,score\n" + each('A reader,"{text}",{stars}\n'), COUNTS),
    "sentences.txt": (f"{GOOD}\t1\n{BAD}\t0\n", TWO),
    "blitzer": ({"positive.review": each(BLITZER, RATED[:1]), "negative.review": each(BLITZER, RATED[1:2])}, TWO),
    "films": ({"pos/1.txt": GOOD, "neg/1.txt": BAD, "unsup/1.txt": MIXED}, TWO | {"records": 3, "unrated": 1}),
}
AMBIGUOUS = {
    "polarity.ft.txt": (f"__label__2 {GOOD}\n__label__1 {BAD}\n", "--positive-label 2"),
    "ten_points.csv": (f'body,rating\n"{GOOD}",10\n"{BAD}",2\n', "--scale 1-10"),
}
UNTIDY = {
    "placeholders": (f'id,review\n1,"{GOOD}"\n2,N/A\n3,[deleted]\n4,No Negative\n5,"{BAD}"\n', "+...-"),
    "damaged apostrophes": ("id,review\n1,It isnâ€™t good.\n2,It doesn t work.\n3,I havenâ€™t had a problem.\n", "--+"),
    "pros and cons": ("pros,cons\nWonderful people and great pay,Nothing\nNothing,Awful managers who lie\n", "+-"),
    "a translation": (
        f'id,review\n1,"(Translated by Google) {BAD}\n\n(Original)\nSchrecklich, reine Geldverschwendung."\n',
        "-",
    ),
    "a survey": (f'Question,Answer\nHow good was it?,"{BAD}"\nHow good was it?,"{GOOD}"\n', "-+"),
}


def save(path, content):
    if isinstance(content, dict):
        for name, part in content.items():
            save(path / name, part)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_counts_a_row_for_each_record_and_a_report_of_its_stars(cli, name):
    content, counts = EXPORTS[name]
    path = save(Path(name), content)
    assert cli("inspect", path, "--json").json.items() >= counts.items()
    assert len(cli("predict", path).rows) == counts["records"]
    summary = cli("report", path, "--json").json["summary"]
    assert summary["rows"] == counts["records"]
    if not counts.get("unrated"):
        assert summary["unhappy"] == counts["negative"]


@pytest.mark.parametrize("name", AMBIGUOUS)
def test_ambiguous_labels_name_the_flag_that_settles_them_and_do_not_stop_predict(cli, name):
    content, flag = AMBIGUOUS[name]
    path = save(Path(name), content)
    assert flag in cli("evaluate", path, status=1).err
    assert cli("inspect", path, "--json", *flag.split()).json.items() >= TWO.items()
    assert [row["sentiment"] for row in cli("predict", path).rows] == ["positive", "negative"]


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_export_gets_the_right_answers_and_no_warning_of_its_language(cli, name):
    content, signs = UNTIDY[name]
    result = cli("predict", save(Path("export.csv"), content))
    assert "".join({"positive": "+", "negative": "-", "": "."}[row["sentiment"]] for row in result.rows) == signs
    assert "unknown words" not in result.err and "language" not in result.err
