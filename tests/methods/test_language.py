"""Telling English from other languages. The reviews are model-written."""

import numpy as np
import pytest

from lifesent.methods.language import not_english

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


def test_no_texts_give_an_empty_mask():
    assert not_english([]).shape == (0,)
    assert not_english([]).dtype == np.bool_
