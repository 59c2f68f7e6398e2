"""The verdict, and the sentences that must say the same."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from lifesent.report.trends.history import trace
from lifesent.report.trends.sample import Sample
from lifesent.report.trends.sentences import course, method_notes, news, over_time
from support.dated import days, month, sample_of, year

FLAT = year([40] * 12)


def told(rows, **options):
    history = trace(sample_of(rows, **options), {})
    return history.verdict, " ".join(over_time(history))


@pytest.mark.parametrize(
    ("unhappy", "verdict", "words"),
    [
        ([40] * 12, "steady", "was 20% of 1,200 reviews (January to June 2024) and then 20% of 1,200 reviews (July"),
        ([40] * 8 + [90] * 4, "worse", "rose from 20% of 1,600 reviews (January to August 2024) to 45% of 800 reviews"),
        ([90] * 6 + [40] * 6, "better", "It has got better: the unhappy share fell from 45%"),
        ([20] * 6 + [160] * 3 + [80] * 3, "worse", "In between it was 80% of 600 reviews (July to September 2024)."),
        ([148] * 4 + [60] * 4 + [110] * 4, "better", "to 55% of 800 reviews (September to December 2024)"),
        ([80, 80, 10] + [80] * 9, "steady", "In between it was 5.0% of 200 reviews (March 2024)."),
        (range(30, 90, 5), "worse", "rose from"),
    ],
)
def test_the_present_is_set_against_the_start(unhappy, verdict, words):
    found, sentences = told(year(unhappy))
    assert found == verdict
    assert words in sentences
    assert [word for word in ("worse", "better") if word in sentences] == [verdict] * (verdict != "steady")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([(0, True, "A")] * 50, "No dates were found"),
        (days(date(2024, 3, 4), 1, 5, 50), "All the dates are on 4 March 2024"),
        (year([1, 0, 2], reviews=4), "too few dated reviews"),
        (days(date(2024, 3, 4), 1, 20, 200) + days(date(2024, 3, 5), 1, 1, 3), "Nearly all the dates are on 4 March"),
    ],
)
def test_without_two_periods_to_compare_the_trend_is_unknown(rows, words):
    verdict, sentences = told(rows)
    assert verdict == "unknown"
    assert words in sentences


def test_no_reviews_have_no_trend():
    none = np.zeros(0, dtype=int)
    assert trace(Sample(none, none > 0, none, none), {"topic": none}).verdict == "unknown"


def test_a_small_file_says_what_it_could_miss():
    assert "a change of under about 20 points could be missed." in told(year([4] * 12, 20))[1]
    assert "missed" not in told(FLAT)[1]


@pytest.mark.parametrize(
    "strays",
    [
        days(date(1970, 1, 1), 1, 9, 9),
        days(date(1969, 12, 31), 2, 3000, 3000),
        days(date(2099, 12, 31), 1, 40, 40) + days(date(2014, 5, 1), 900, 40, 40),
        days(date.min, 1, 2, 2) + days(date.max, 1, 2, 2),
    ],
)
def test_stray_dates_are_named_and_left_out(strays):
    history = trace(sample_of(FLAT + strays), {})
    assert (history.verdict, history.dates) == ("steady", (date(2024, 1, 1), date(2024, 12, 28)))
    assert f"stray date: {len(strays):,} reviews" in over_time(history)[-1]


def test_a_file_of_two_distant_years_has_no_strays():
    assert "stray" not in told(days(date(2012, 1, 1), 360, 500, 900) + FLAT)[1]


def test_an_old_rise_is_history_unless_all_the_dates_are_asked_about():
    rows = days(date(2014, 1, 1), 730, 24, 1200) + days(date(2016, 1, 1), 2922, 2000, 10_000) + FLAT
    verdict, sentences = told(rows)
    assert verdict == "steady"
    assert "no clear change in the last year of the data" in sentences
    assert "Earlier, it rose from 2.0% of 1,200 reviews (January 2014 to December 2015) to 20%" in sentences
    assert trace(sample_of(rows), {}, judges_all=True).verdict == "worse"


def test_a_rise_of_this_year_counts_though_the_past_was_worse():
    assert told(days(date(2020, 1, 1), 1461, 6000, 8000) + year([40] * 6 + [90] * 6))[0] == "worse"


def test_the_levels_beside_a_burst_are_plain_ranges_of_dates():
    sample = sample_of(year([1] * 6 + [25] * 6, 400) + days(date(2024, 2, 10), 3, 200, 200))
    history = trace(sample, {})
    assert history.verdict == "worse"
    for first, last, share in history.trend.now[:2]:
        inside = (first.start.toordinal() <= sample.days) & (sample.days <= last.end.toordinal())
        assert share == (sample.unhappy[inside].sum(), inside.sum())


def test_a_time_for_which_a_scrape_lacks_a_rating_sets_no_verdict():
    sample = sample_of(year([40] * 6, 50) + year([40] * 6, first=7))
    is_late = sample.days >= date(2024, 7, 1).toordinal()
    ratings = np.where(sample.unhappy, 1, np.where(is_late & (np.arange(len(is_late)) % 16 > 0), 5, 4))
    assert trace(sample, {}).verdict == "better"
    history = trace(replace(sample, ratings=ratings), {})
    assert history.verdict == "steady"
    assert "None of the 300 reviews from January to June 2024 is rated 5." in " ".join(over_time(history))


@pytest.mark.parametrize("elsewhere", [0, 2])
def test_one_short_review_under_many_listings_is_no_burst(elsewhere):
    rows = year([1] * 12, 30) + days(date(2024, 4, 19), 1, 11, 11) + month(9, elsewhere, elsewhere)
    assert "burst" in told(rows, length=10)[1]
    assert "burst" not in told(rows, texts=[*range(360), *[-1] * (11 + elsewhere)], length=10)[1]


@pytest.mark.parametrize(("reviews", "length"), [(8, 1), (20, 20), (45, 2)])
def test_the_start_of_a_period_is_an_early_sign_at_most(reviews, length):
    verdict, sentences = told(FLAT + days(date(2025, 1, 1), length, reviews, reviews))
    assert verdict == "steady"
    assert f"it is 100% of {reviews} reviews (January 2025). That is an early sign" in sentences


def test_half_a_period_sets_a_verdict_and_so_does_a_small_one_among_its_like():
    assert told(FLAT + days(date(2025, 1, 1), 14, 70, 100))[0] == "worse"
    assert told(year([1] * 11 + [8], reviews=8))[0] == "worse"


def test_a_few_first_reviews_are_not_the_start():
    history = trace(sample_of(days(date(2023, 12, 20), 5, 15, 15) + FLAT), {})
    assert history.verdict == "steady"
    assert "The reviews in December 2023 are too few to count in the verdict." in method_notes(history)


def test_a_long_review_that_is_pasted_counts_once_but_short_ones_all_count():
    rows, texts = FLAT + month(12, 90, 90), [*range(len(FLAT)), *[-1] * 90]
    verdict, sentences = told(rows, texts=texts)
    assert verdict == "steady"
    assert "One review stands 90 times." in sentences
    assert told(rows, texts=texts, length=12)[0] == "worse"


def test_stock_answers_of_a_form_are_not_pasted():
    rows = year([40] * 6 + [90] * 6)
    history = trace(sample_of(rows, texts=[unhappy for _, unhappy, _ in rows]), {})
    assert (history.verdict, history.pasted) == ("worse", [])


def test_tripled_rows_are_no_more_evidence():
    rows = year([40] * 6 + [48] * 6)
    assert told(rows * 3)[0] == "worse"
    verdict, sentences = told(rows * 3, texts=[*range(len(rows))] * 3)
    assert verdict == "steady"
    assert "Many rows repeat another" in sentences


def test_rows_that_are_doubled_only_lately_are_no_more_evidence():
    earlier = [(day - 365 * back, *rest) for back in (1, 2) for day, *rest in FLAT]
    lately = year([40] * 6 + [50] * 6)
    rows, once = earlier + lately * 2, list(range(len(earlier) + len(lately)))
    assert told(rows)[0] == "worse"
    assert told(rows, texts=once + once[len(earlier) :])[0] == "steady"


def shifting(a_later, b_later):
    """B goes from a fifth of the reviews to four fifths. A begins at 10% unhappy, and B at 50%."""
    start = year([16] * 6, 160) + year([20] * 6, 40, "B")
    return start + year([a_later] * 6, 40, first=7) + year([b_later] * 6, 160, "B", first=7)


@pytest.mark.parametrize("column", ["product", "version"])
def test_a_change_of_mix_is_told_as_one(column):
    verdict, sentences = told(shifting(3, 72), column=column)
    assert verdict == "mix"
    assert f"By {column}, “B” went from 20% to 80% of all reviews." in sentences
    assert "“A” went from 10% of 960 reviews to 7.5% of 240 reviews" in sentences
    assert "worse" not in sentences


def test_a_fall_can_be_mix_too():
    rows = [(2 * date(2024, 7, 1).toordinal() - 2 - day, *rest) for day, *rest in shifting(4, 80)]
    assert told(rows)[0] == "mix"


def test_a_true_rise_is_not_excused_by_the_mix():
    verdict, sentences = told(shifting(10, 104))
    assert verdict == "worse"
    assert "Like for like, it has got worse" in sentences


def test_nor_is_the_rise_of_one_product_while_another_fell():
    verdict, sentences = told(shifting(12, 48))
    assert verdict == "worse"
    assert "“A” went from 10% of 960 reviews to 30% of 240 reviews" in sentences


def test_a_new_product_is_mix_but_a_bad_release_is_worse():
    rows = year([20] * 6) + year([5] * 6, 50, first=7) + year([75] * 6, 150, "B", first=7)
    assert told(rows)[0] == "mix"
    verdict, sentences = told(rows, column="version")
    assert verdict == "worse"
    assert "The change came with version “B”, where 50% of 900 reviews are unhappy." in sentences


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (FLAT + year([140] * 6, group="B", first=7), "“B” went from 0% to 50%"),
        (FLAT + year([140] * 6, group="B"), "“B” went from 50% to 0%"),
        (year([40] * 6) + year([140] * 6, group="B", first=7), "No group has reviews at both times."),
    ],
)
def test_a_group_that_enters_or_leaves_is_mix_for_topics_too(rows, words):
    sample = sample_of(rows)
    history = trace(sample, {"fees": np.flatnonzero(sample.unhappy)})
    assert history.verdict == "mix"
    assert words in over_time(history)[0]
    assert not list(news(history, history.themes)) and not history.latest_change(history.themes["fees"])


def test_a_happy_newcomer_does_not_hide_a_rise():
    assert told(year([40] * 6 + [80] * 6) + year([0] * 6, group="B", first=7))[0] == "worse"


def fortnight(first, usual=0.052, until=date(2025, 1, 1)):
    """A year of 13 reviews a day, with 42 of 185 in two weeks."""
    after = date.fromordinal(first.toordinal() + 14)
    rows = days(first, 14, 42, 185)
    for start, length in ((date(2024, 1, 1), (first - date(2024, 1, 1)).days), (after, (until - after).days)):
        rows += days(start, length, round(usual * 13 * length), 13 * length)
    return sample_of(rows)


@pytest.mark.parametrize("first", [date(2024, 2, 5), date(2024, 6, 24), date(2024, 12, 2)])
def test_two_bad_weeks_are_a_burst_and_set_no_verdict(first):
    sample = fortnight(first)
    themes = {"login": np.flatnonzero(sample.unhappy)} | {other: np.arange(other, 4000, 40) for other in range(39)}
    history = trace(sample, themes)
    trend = history.themes["login"]
    assert (history.verdict, history.periods[0].unit) == ("steady", "month")
    assert abs((trend.burst.after.first.start - first).days) <= 1
    assert abs(trend.burst.after.days - 14) <= 1
    assert next(news(history, {"login": trend})).startswith("Complaints about “login” had a burst from")
    assert "had a burst" in course(history, trend)
    assert any(shift.excess > 0 for shift in history.change_rows(trend))


def test_a_burst_at_the_end_is_not_said_to_be_over():
    history = trace(fortnight(date(2024, 11, 24), until=date(2024, 12, 8)), {})
    assert not history.trend.is_burst_over
    assert "had a burst" not in " ".join(over_time(history))


def test_a_complaint_with_one_good_month_has_not_risen():
    sample = sample_of(year([80, 5] + [80] * 10))
    history = trace(sample, {"fees": np.flatnonzero(sample.unhappy)})
    assert history.themes["fees"].steps[-1].direction > 0
    assert not list(news(history, history.themes))
