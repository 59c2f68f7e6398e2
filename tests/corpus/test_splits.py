import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.corpus.splits import UNUSED, assign_around_test, assign_tenths, tenths_in, text_key

LABELS = [0] * 25 + [1] * 75 + [None] * 13


def test_tenths_are_even_and_stratified():
    tenths = assign_tenths(range(113), LABELS, seed=0)
    assert set(np.bincount(tenths[:25])) == {2, 3}
    assert set(np.bincount(tenths[:100])) <= {9, 10, 11}


def test_the_seed_decides_and_the_wording_does_not():
    first = assign_tenths(range(113), LABELS, seed=0).tolist()
    assert first == assign_tenths(range(500, 613), LABELS, seed=0).tolist()
    assert first != assign_tenths(range(113), LABELS, seed=1).tolist()


def test_each_fold_is_80_10_10_and_each_tenth_is_tested_once():
    for fold in range(10):
        parts = [tenths_in(part, fold) for part in ("train", "validation", "test")]
        assert list(map(len, parts)) == [8, 1, 1]
        assert sorted(tenth for part in parts for tenth in part) == list(range(10))
        assert parts[2] == [fold]


def test_case_and_spacing_do_not_make_a_text_different():
    assert text_key("Great  pan\n") == text_key("great pan") != text_key("great pans")


ROWS = st.lists(st.tuples(st.integers(0, 30), st.sampled_from([0, 1, None])), max_size=60)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(ROWS, ROWS, st.integers(0, 9))
def test_equal_texts_share_a_tenth_within_and_across_domains(first, second, seed):
    shared, places = {key for key, _ in first} & {key for key, _ in second}, set()
    for rows in (first, second):
        keys = [key for key, _ in rows]
        places |= set(zip(keys, assign_tenths(keys, [label for _, label in rows], seed, shared).tolist(), strict=True))
    assert len(places) == len({key for key, _ in places})


def test_a_published_test_set_is_kept_and_its_copies_are_never_trained_on():
    keys, is_test = [1, 1, 2, *range(3, 30)], [True] + [False] * 29
    tenths = assign_around_test(keys, [1] * 30, is_test, 0, shared=set(), test_keys={1, 2})
    assert tenths[:3].tolist() == [0, UNUSED, UNUSED]
    assert np.bincount(tenths[3:]).tolist() == [0] + [3] * 9
