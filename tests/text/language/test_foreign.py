"""Telling English from other languages. The reviews are model-written."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.methods.lifelong_linear.compiled_scoring import may_be_foreign
from lifesent.text.language.foreign import not_english

ENGLISH = [
    "Ugh",
    "Laggy wifi",
    "No",
    "10/10!!!......",
    "🥰🥰",
    "Waaaay toooo sloooow",
    "Best pollo asado in San Diego",
    "Loved the café and its crème brûlée",
    "Fine, I guess ¯\\_(ツ)_/¯",
    "Ｇｒｅａｔ ｇａｍｅ",
    "",
    "\ud800",
]
OTHER = [
    "Leider nicht gut.",
    "Hotel perfecto, personal amable",
    "Application nulle, trop de bugs",
    "Prima service, snel geleverd",
    "Barang tidak sesuai",
    "Nie polecam",
    "Chakula kilikuwa kibaya sana na huduma ilichelewa mno",
    "好",
    "iPhone壳质量很差",
    "سيء",
    "Не работает",
]


@pytest.mark.parametrize("text", ENGLISH + OTHER)
def test_a_text_is_placed(text):
    assert not_english([text]).tolist() == [text in OTHER]


def test_neighbours_do_not_matter_in_a_list_of_many_batches():
    expected = [False] * len(ENGLISH) + [True] * len(OTHER)
    assert not_english((ENGLISH + OTHER) * 1000).tolist() == expected * 1000


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(" ".join(ENGLISH + OTHER).split()) | st.text(max_size=3), max_size=6)))
def test_the_compiled_screen_rules_out_only_english(word_lists):
    texts = [" ".join(words) for words in word_lists]
    assert may_be_foreign(texts)[not_english(texts)].all()


def test_the_compiled_screen_rules_out_plain_english():
    assert not may_be_foreign(["Laggy wifi", "Works well 🥰", ""]).any()


def test_no_texts_give_an_empty_mask():
    assert not_english([]).shape == (0,)
    assert not_english([]).dtype == np.bool_
