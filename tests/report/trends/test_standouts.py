"""Groups against the others of the same days."""

from datetime import date

from lifesent.report.trends.history import trace
from lifesent.report.trends.sentences import standing_out
from lifesent.report.trends.standouts import standouts
from support.dated import days, sample_of, year

BAD_DAY = date(2024, 7, 1)


def found(rows, **options):
    sample = sample_of(rows, **options)
    groups = standouts(sample, sample.breakdowns[0])
    sentence = standing_out(trace(sample, {}), "product", groups[0]) if groups else None
    return [(one.value, one.is_worse) for one in groups], sentence


def test_the_worse_groups_come_first_and_then_the_better():
    rows = year([10] * 6, group="A") + year([60] * 6, group="B") + year([110] * 6, group="C")
    groups, sentence = found(rows)
    assert groups == [("C", True), ("A", False)]
    assert sentence == (
        "By product, “C” stands out: 55% of 1,200 reviews are unhappy, against 18% of 2,400 reviews for the others."
    )


def test_a_group_is_set_against_the_others_of_its_own_dates():
    rows = year([100] * 6 + [20] * 6, group="A") + year([120] * 6, group="B", first=7)
    assert "against 10% of" in (sentence := found(rows)[1])
    assert "over the dates that they share, from 2 July to 25 December 2024" in sentence


def test_a_version_is_not_blamed_for_a_day_on_which_all_rose():
    rows = year([20] * 6, group="1.0") + days(BAD_DAY, 1, 80, 100, "1.0") + days(BAD_DAY, 1, 240, 300, "1.1")
    assert found(rows, column="version") == ([], None)


def test_it_is_blamed_if_the_others_did_not_rise():
    rows = year([20] * 6, group="1.0") + days(BAD_DAY, 1, 10, 100, "1.0") + days(BAD_DAY, 1, 240, 300, "1.1")
    assert found(rows, column="version")[0][0] == ("1.1", True)


def test_a_version_that_had_its_days_to_itself_is_compared_with_nobody():
    assert found(year([20] * 6, group="1.0") + year([80] * 6, group="1.1", first=7), column="version") == ([], None)


def test_groups_stand_out_without_dates_but_not_by_a_pasted_review():
    rows = [(0, unhappy, group) for _, unhappy, group in year([20], group="A") + year([20], group="B")]
    extra = [(0, True, "B")] * 80
    assert found(rows + extra)[1].endswith("against 10% of 200 reviews for the others.")
    assert found(rows + extra, texts=[*range(len(rows)), *[-1] * 80]) == ([], None)
