"""Nothing that `report` or `explain` writes holds a contact, or the name of a review's author."""

import io
import math
import zipfile
from pathlib import Path

import pytest

from support.command import write_csv
from support.markup import embedded

CONTACTS = ["zorblat @ quixmail.com", "vexmoor@ quixmail.com", "+44 20 7946 0958", "5555 5555 5555 4444", "77031942"]
SECRETS = ["zorblat", "vexmoor", "quixmail", "7946 0958", "5555 4444", "77031942", "okafor", "wrenna", "88120457"]
HEADER = ("author", "review", "stars", "date", "isbn", "ticket")


@pytest.fixture
def export(cli):
    complaints = [
        f"The refund never came, so Wrenna Okafor is furious{'!' * day} Awful, send the refund to {contact}"
        for contact in CONTACTS
        for day in range(1, 5)
    ]
    rows = [("Wrenna Okafor", text, 1) for text in complaints]
    rows += [("Wrenna Okafor", f"Terrible, broken and useless. Wrenna, {CONTACTS[0]}", 5)]
    rows += [("Will", f"Will buy again, as the lovely cover is great on day {day}.", 5) for day in range(80)]
    rows += [("Will", "The cord is fine.", "Call me about the marker")]
    cells = [(f"2024-0{1 + n % 3}-11", f"978000000000{n % 2}", f"88120457{n % 2}") for n in range(len(rows))]
    return write_csv(Path("in.csv"), [(*row, *more) for row, more in zip(rows, cells, strict=True)], HEADER)


def leaks(*results):
    """The secrets in what was printed, or in any file under out/."""
    written = [result.out + result.err for result in results]
    for path in filter(Path.is_file, Path("out").rglob("*")):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as book:
                written += [book.read(name).decode() for name in book.namelist()]
        else:
            written.append(path.read_text(encoding="utf-8"))
    assert any("[…]" in text for text in written)
    return {secret for secret in SECRETS for text in written if secret in text.lower()}


@pytest.mark.parametrize("is_stored", [False, True])
def test_no_output_of_report_has_one(cli, export, is_stored):
    Path("out").mkdir()
    if is_stored:
        cli("add", export, "--to", "stored")
    report = ("report", "stored" if is_stored else export, "--by", "ticket", "--by", "isbn")
    page = cli(*report, "-o", "out/page.html", "--save-tables", "out", "--save-topics", "out/topics.txt", "--json")
    assert not leaks(page, cli(*report, "-o", "out/book.xlsx"), cli(*report))

    groups = [(group["by"], group["group"], group["reviews"]) for group in page.json["groups"]]
    assert ("isbn", "9780000000001", 51) in groups and ("ticket", "[…] #2", 51) in groups
    held = embedded(Path("out/page.html").read_text(encoding="utf-8"))["reviews"]
    assert sum(review["text"].startswith("Will buy again") for review in held) == 80
    marked = {review["text"][start:stop] for review in held for _, start, stop in review["marks"]}
    assert "The refund never came, so […] is furious!" in marked


def test_no_output_of_explain_has_one_and_its_pushes_add_up(cli, export):
    Path("out").mkdir()
    typed = cli("explain", f"Awful. Mail {CONTACTS[0]} now", "--json")
    assert not leaks(cli("explain", export, "-o", "out/why.html", "--json"), cli("explain", export), typed)
    (review,) = typed.json["reviews"]
    assert all(review["text"][span["start"] : span["end"]] == span["text"] for span in review["spans"])
    log_odds = review["base"] + sum(span["contribution"] for span in review["spans"])
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(review["p_positive"], rel=1e-3)


def test_a_warning_quotes_no_review(cli, export):
    result = cli("report", export, "-o", "page.html", "--embed", "none")
    for text in (result.err, Path("page.html").read_text(encoding="utf-8")):
        assert "row 103" in text and "marker" not in text.replace("::marker", "")
