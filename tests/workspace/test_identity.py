"""Which rows of different exports are one review, and how a source's next export is read."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import pairwise
from pathlib import Path

import pytest

from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.workspace.database import reading_workspace
from lifesent.workspace.imports import adding, removing
from support.command import write_csv
from support.workspaces import THINGS, WITH_IDS, WITHOUT_IDS, own_text, stored_bytes, summary, texts

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def day(number):
    return date(2024, 5, 1) + timedelta(days=number)


def dated(numbers, id_of=None):
    """A review a day, and every third is unhappy."""
    rows = [(day(n), stars, own_text(n, stars)) for n in numbers for stars in [5 if n % 3 else 1]]
    return [(id_of(n), *row) for n, row in zip(numbers, rows, strict=True)] if id_of else rows


def refusal(cli, name, rows, header, *flags):
    before = stored_bytes()
    said = cli("add", write_csv(Path(name), rows, header), "--to", "kept", *flags, status=1).err
    assert "--overlap same" in said and stored_bytes() == before
    return said


@pytest.mark.parametrize("flags", [(), ("--tag", "company=Rival")])
def test_ids_that_start_again_replace_nothing(add, flags):
    add("ours.csv", dated(range(15), lambda n: f"R-{n + 1:03}"))
    assert add("next.csv", dated(range(30, 45), lambda n: f"R-{n - 29:03}"), WITH_IDS, *flags) == [15, 0, 0, 0]


def test_the_same_ids_and_days_with_other_texts_are_asked_about(cli, add):
    add("ours.csv", dated(range(15), lambda n: f"R-{n + 1:03}"))
    rivals = [(*row[:3], f"{row[3]} Theirs.") for row in dated(range(15), lambda n: f"R-{n + 1:03}")]
    assert "15 rows have the id of a stored review" in refusal(cli, "rival.csv", rivals, WITH_IDS)
    assert add("rival.csv", rivals, WITH_IDS, "--overlap", "different") == [15, 0, 0, 0]
    cli("remove", "rival.csv", "--from", "kept")
    assert add("rival.csv", rivals, WITH_IDS, "--overlap", "same") == [0, 15, 0, 0]


@pytest.mark.parametrize(("edits", "is_asked"), [(2, False), (9, True)])
def test_only_a_few_reviews_are_replaced_without_asking(cli, add, edits, is_asked):
    add("may.csv", dated(range(20), lambda n: n + 1))
    rows = dated(range(30), lambda n: n + 1)
    rows[:edits] = [(*row[:2], 5, f"Mended by now, number {row[0]}.") for row in rows[:edits]]
    if is_asked:
        refusal(cli, "june.csv", rows, WITH_IDS)
    assert add("june.csv", rows, WITH_IDS, *["--overlap", "same"] * is_asked) == [10, edits, 20 - edits, 0]


def test_row_numbers_that_a_deleted_review_shifts_edit_nothing(add):
    add("may.csv", dated(range(20), lambda n: n + 1))
    assert add("june.csv", dated([*range(17), *range(18, 25)], lambda n: n + 1 - (n > 17))) == [5, 0, 19, 0]


@pytest.mark.parametrize("spelling", ["{}.0", "{:.5E}", "id-{}"])
def test_respelt_ids_double_nothing(add, spelling):
    add("may.csv", dated(range(20), lambda n: 10**12 + 7919 * n))
    assert add("june.csv", dated(range(10, 30), lambda n: spelling.format(10**12 + 7919 * n))) == [10, 0, 10, 0]


@pytest.mark.parametrize("filler", ["N/A", "-", "0", "guest"])
def test_a_placeholder_is_no_id(add, filler):
    rows = dated(range(60), lambda n: filler if n % 6 == 0 else f"x{n}y")
    assert add("may.csv", rows) == [60, 0, 0, 0]


def test_ages_are_ranges_and_the_most_exact_date_stays(cli, add):
    header = ("author", "date", "stars", "text")
    first = [(f"user{n}", f"{n + 2} days ago", 5, "Great" if n % 2 else own_text(n, 5)) for n in range(4)]
    add("june.csv", first, header, "--exported-on", "2024-06-17")
    later = [(author, "2 months ago", *rest) for author, _, *rest in first] + [("user9", "2 months ago", 5, "Great")]
    assert add("august.csv", later, header, "--exported-on", "2024-08-30") == [1, 0, 4, 0]
    assert cli("report", "kept", "--json").json["summary"]["first_date"] == "2024-06-12"


@pytest.mark.parametrize("has_zone", [True, False])
def test_another_time_zone_doubles_nothing(add, has_zone):
    def export(numbers, hours):
        times = [datetime(2024, 5, 1, 3, tzinfo=UTC) + timedelta(hours=31 * n) for n in numbers]
        times = [time.astimezone(timezone(timedelta(hours=hours))) for time in times]
        spelt = [time.isoformat() if has_zone else time.date() for time in times]
        return [(time, 5, own_text(n, 5) if n % 4 else "Great app") for n, time in zip(numbers, spelt, strict=True)]

    add("utc.csv", export(range(20), 0), WITHOUT_IDS)
    assert add("pacific.csv", export(range(8, 30), -8), WITHOUT_IDS) == [10, 0, 12, 0]


def test_short_reviews_of_exports_that_do_not_overlap_all_stay(add):
    for country, numbers in (("nz", range(10)), ("au", range(10, 20))):
        rows = [(day(n % 10), 5, text) for n in numbers for text in (own_text(n, 5), "Great app")]
        assert add(f"{country}.csv", rows, WITHOUT_IDS) == [20, 0, 0, 0]


def test_short_reviews_with_nothing_to_go_by_are_asked_about(cli, add):
    def export(numbers):
        return [(5, own_text(n, 5) if n % 4 else "Great app") for n in numbers]

    add("may.csv", export(range(20)), ("stars", "text"))
    assert add("to june.csv", export(range(30)), ("stars", "text")) == [10, 0, 20, 0]
    assert "whether two people wrote it" in refusal(cli, "july.csv", export(range(15, 50)), ("stars", "text"))


def test_a_column_that_is_renamed_added_or_dropped_blanks_nothing(cli, add):
    def export(numbers, *cells):
        return [(*row, *(cell(n) for cell in cells)) for n, row in zip(numbers, dated(numbers), strict=True)]

    def groups(column):
        found = cli("report", "kept", "--by", column, "--json").json["groups"]
        return {row["group"]: row["reviews"] for row in found}

    product, country = lambda n: THINGS[n % 2], lambda n: ("NZ", "AU")[n % 2]
    add("1.csv", export(range(20), product, country), (*WITHOUT_IDS, "product", "country"))
    renamed = ("date", "stars", "text", "Product Name", "market")
    assert add("2.csv", export(range(10, 30), product, country), renamed) == [10, 0, 10, 0]
    assert add("3.csv", [(row[0], "", row[2]) for row in dated(range(20, 30))], renamed[:3]) == [0, 0, 10, 0]
    assert groups("product") == groups("Product Name") == {"kettle": 15, "lamp": 15}
    assert groups("country") == {"NZ": 15, "AU": 15}
    assert summary(cli) == (30, 10)


def test_a_title_that_comes_or_goes_doubles_nothing(cli, add):
    titled = [(*row, f"Heading number {n}") for n, row in enumerate(dated(range(20)))]
    add("titled.csv", titled, (*WITHOUT_IDS, "title"))
    assert add("plain.csv", dated(range(10, 30)), WITHOUT_IDS) == [10, 0, 10, 0]
    assert sum(text.startswith("Heading") for text in texts(cli)) == 20


def test_a_source_keeps_its_scale_and_its_day_order(cli, add):
    header = ("date", "score", "text")
    add(
        "may.csv",
        [(f"{n + 1:02}/05/2024", 1 + n % 10, own_text(n, n % 10 - 2)) for n in range(30)],
        header,
        "--scale",
        "1-10",
    )
    reviews, unhappy = summary(cli)
    add(
        "june.csv",
        [(f"{n + 1:02}/06/2024", 1 + n % 4, own_text(50 + n, 1)) for n in range(12)],
        ("date", "Points", "text"),
    )
    assert summary(cli) == (reviews + 12, unhappy + 12)
    assert cli("imports", "kept", "--json").json["imports"][1]["last_date"] == "2024-06-12"


def test_a_file_that_comes_again_with_other_answers_replaces_its_import(cli, add):
    rows = [(f"{1 + n % 12:02}/{1 + n // 12:02}/2024", 5, own_text(n, 5) if n % 2 else "Good") for n in range(30)]
    add("a.csv", rows, WITHOUT_IDS, "--no-day-first", "--tag", "shop=ours")
    added = cli("add", "a.csv", "--to", "kept", "--day-first", "--json").json
    assert (added["import"], added["replaces"], added["reviews"]) == (1, True, 30)
    [listed] = cli("imports", "kept", "--json").json["imports"]
    assert (listed["last_date"], listed["tags"]) == ("2024-03-06", {"shop": "ours"})


def test_texts_that_mostly_come_with_other_dates_are_asked_about(cli, add):
    add("written.csv", dated(range(20)), WITHOUT_IDS)
    moved = [(when + timedelta(days=9), *rest) for when, *rest in dated(range(10, 30))]
    assert "another date" in refusal(cli, "published.csv", moved, WITHOUT_IDS)
    assert add("published.csv", moved, WITHOUT_IDS, "--overlap", "same") == [10, 0, 10, 0]


def test_imports_of_one_name_can_be_told_apart(cli, add):
    for numbers in (range(10), range(10, 20)):
        add("reviews.csv", dated(numbers), WITHOUT_IDS)
    assert "1: reviews.csv, added" in cli("remove", "reviews.csv", "--from", "kept", status=1).err
    assert cli("remove", "reviews.csv (import 2)", "--from", "kept", "--json").json["import"] == 2


@pytest.mark.parametrize("spelling", ["2024-{:03}", "100000{}", "{}"])
def test_a_small_export_that_counts_afresh_replaces_nothing(add, spelling):
    def export(numbers):
        return [(*row, "Anonymous") for row in dated(numbers, lambda n: spelling.format(n % 30 + 1))]

    add("may.csv", export(range(9)), (*WITH_IDS, "author"))
    assert add("june.csv", export(range(30, 35)), (*WITH_IDS, "author")) == [5, 0, 0, 0]


def test_a_renamed_product_and_respelt_texts_double_nothing(add):
    def export(numbers, kettle, ending):
        return [(*row[:2], row[2] + ending, "lamp" if n % 4 else kettle) for n in numbers for row in dated([n])]

    add("may.csv", export(range(20), "kettle", "\nIt’s so."), (*WITHOUT_IDS, "product"))
    assert add("june.csv", export(range(8, 30), "kettle 2", "  It's so."), (*WITHOUT_IDS, "product")) == [10, 0, 12, 0]


def test_an_author_and_a_day_show_an_edit_and_a_shortened_text_replaces_nothing(cli, add):
    first = [(f"user{n}", *row) for n, row in enumerate(dated(range(10)))]
    add("may.csv", first, ("author", *WITHOUT_IDS))
    later = [(*first[0][:3], "It works again."), (*first[1][:3], f"{first[1][3][:30]}… More"), *first[2:]]
    assert add("june.csv", later, ("author", *WITHOUT_IDS)) == [0, 1, 9, 0]
    assert {"It works again.", first[1][3]} <= set(texts(cli))


def test_a_review_that_is_edited_back_has_its_last_stars(cli, add):
    for size, stars in ((10, 1), (12, 5), (14, 1)):
        first, *others = dated(range(size), lambda n: f"x{n}y")
        add(f"{size}.csv", [(*first[:2], stars, first[3]), *others])
    assert summary(cli) == (14, 5)


def test_a_renamed_question_is_still_the_text_and_another_one_doubles_nothing(cli, add):
    def export(numbers):
        return [(*row, own_text(100 + n, 5)) for n in numbers for row in dated([n])]

    add("may.csv", export(range(20)), ("date", "stars", "Q1", "Q2"), "--text-column", "Q1")
    assert add("june.csv", export(range(10, 30)), ("date", "stars", "Q1 answer", "Q2")) == [10, 0, 10, 0]
    assert cli("add", "may.csv", "--to", "kept", "--text-column", "Q2", "--json").json["reviews"] == 30


def test_a_name_is_hidden_whatever_its_column_is_called(cli, add):
    rows = [(*row, f"Ann{'abcdefghij'[n]} Özbek") for n, row in enumerate(dated(range(10)))]
    rows[0] = (*rows[0][:2], "It broke at once. Anna Ozbek, anna&#64;example.com", "Anna Özbek")
    add("may.csv", rows, (*WITHOUT_IDS, "Submitted by"))
    assert "It broke at once. […], […]" in texts(cli)


def made_up_reviews(draw):
    """Two in five are short and say what others do."""
    reviews, time = [], datetime(2024, 1, 1, tzinfo=UTC)
    hours = draw.choice([3, 20, 60])
    for n in range(draw.randint(40, 90)):
        time += timedelta(minutes=draw.randint(1, 2 * 60 * hours))
        stars = draw.choice([1, 2, 5, 5])
        short = draw.choice(["Great app", "Good"] if stars > 3 else ["Bad"])
        # An overlap of nothing but short, undated rows cannot be seen, so every sixth is long.
        text = short if n % 6 and draw.random() < 0.5 else own_text(n, stars)
        reviews.append({"n": n, "time": time, "stars": stars, "text": text, "product": THINGS[n % 3]})
    return reviews


def as_export(reviews, draw):
    """`draw` chooses its way of giving ids, dates, columns and order. Gives its rows, header and day."""
    exported = max(one["time"] for one in reviews) + timedelta(days=1)
    zone = timezone(timedelta(hours=draw.choice([-8, 0, 9])))
    reviews = draw.choice([reviews, reviews[::-1], random.Random(0).sample(reviews, len(reviews))])
    ids = [
        lambda place, one: 10**12 + 7919 * one["n"],
        lambda place, one: f"{10**12 + 7919 * one['n']}.0",
        lambda place, one: f"{10**12 + 7919 * one['n']:.5E}",
        lambda place, one: f"R-{place + 1:03}",
        lambda place, one: "N/A" if one["n"] % 7 == 0 else f"gp:{one['n']}x",
    ]
    dates = [
        lambda _, one: one["time"].date(),
        lambda _, one: one["time"].strftime("%d %b %Y"),
        lambda _, one: one["time"].astimezone(zone).isoformat(),
        lambda _, one: age((exported.date() - one["time"].date()).days),
    ]
    optional = {
        "review_id": draw.choice(ids),
        "date": draw.choice(dates),
        "author": lambda _, one: f"user{one['n']}",
        draw.choice(["product", "Product Name"]): lambda _, one: one["product"],
    }
    columns = {name: cell for name, cell in optional.items() if draw.random() < (0.9 if name == "date" else 0.5)}
    columns |= {"stars": lambda _, one: one["stars"], "text": lambda _, one: one["text"]}
    rows = [[cell(place, one) for cell in columns.values()] for place, one in enumerate(reviews)]
    return rows, list(columns), exported.date()


def age(days):
    unit, length = next(both for both in (("month", 30), ("week", 7), ("day", 1)) if days >= both[1])
    return f"{days // length} {unit}s ago" if days >= 2 * length else f"a {unit} ago"


def counts(folder):
    with reading_workspace(folder) as workspace:
        return Counter(workspace.execute("SELECT text, rating FROM editions JOIN texts ON edition = id AND is_current"))


def add_overlapping_exports(seed, folder, scorer):
    """False if it was asked a question."""
    draw = random.Random(seed)
    reviews = made_up_reviews(draw)
    cuts = [0, *sorted(draw.sample(range(10, len(reviews) - 10), draw.randint(1, 3))), len(reviews)]
    parts = [reviews[max(0, start - draw.randint(6, 25)) : stop] for start, stop in pairwise(cuts)]
    folder.mkdir()
    style = draw.random()
    for number, part in enumerate(draw.choice([parts, parts, draw.sample(parts, len(parts))])):
        style = style if draw.random() < 0.5 else draw.random()
        rows, header, exported = as_export(part, random.Random(style))
        source = Source(write_csv(folder / f"{number}.csv", rows, header), {"exported_on": exported})
        try:
            adding.add_export(source, folder / "kept", scorer, ModelChoice())
        except LifesentError as error:
            assert error.code == "unclear_overlap", error
            return False
    assert counts(folder / "kept") == Counter((one["text"], one["stars"]) for one in reviews), seed
    return True


@pytest.fixture
def scorer(monkeypatch):
    """With no analysis, which would take most of the time."""
    for module in (adding, removing):
        monkeypatch.setattr(module, "analyse_changes", lambda *_: None)
    return ModelChoice().scorer(None, SILENT)


def test_overlapping_exports_give_the_whole_files_counts_or_a_question(tmp_path, scorer):
    were_counted = [add_overlapping_exports(seed, tmp_path / str(seed), scorer) for seed in range(60)]
    assert sum(were_counted) >= 30
