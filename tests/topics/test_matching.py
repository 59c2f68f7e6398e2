"""Listed words and phrases."""

import pytest

from lifesent.topics.matching import Matcher
from lifesent.topics.words import Worded


@pytest.mark.parametrize(
    ("phrase", "found", "missed"),
    [
        ("battery", "Both BATTERIES died", "A batter's glove"),
        ("crash", "It keeps crashing", "A crush"),
        ("account", "My account's page", "A count"),
        ("fee", "The fees", "The feed"),
        ("care", "They never cared", "My car"),
        ("car", "Two cars", "They don't care"),
        ("物流", "物流太慢了", "物品"),
        ("drivers cancel", "Cancelled again by the driver", "I cancelled"),
        ("[delete account]", "I can’t delete my account", "My account was deleted"),
        ("on hold", "Left on hold", "It won't hold on"),
        ("can't send", "I am unable to send it", "I can send it, but not read it"),
        ("too small", "Far too small", "Small, and dear too"),
    ],
)
def test_a_phrase_is_found_in_any_form_and_nowhere_else(phrase, found, missed):
    assert Matcher([[phrase]]).found_in(Worded([missed, found, ""]))[:, 0].tolist() == [False, True, False]


@pytest.mark.parametrize(("phrase", "texts"), [("[log in]", ["a log", "in it"]), ("not send", ["or not", "send it"])])
def test_no_phrase_reaches_from_one_text_into_the_next(phrase, texts):
    assert not Matcher([[phrase]]).found_in(Worded(texts)).any()


def test_no_list_takes_a_word_from_another():
    assert Matcher([["late"], ["late fee"], ["fee"]]).found_in(Worded(["A late fee"])).all()
