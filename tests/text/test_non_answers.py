"""The replies are model-written."""

from lifesent.text.non_answers import non_answers

NON_ANSWERS = [
    *("Don't know", "I don’t know.", "dont know yet", "I really do not know", "Can't say", "idk", "I'm not sure"),
    *("Nothing", "Nothing to add", "I have nothing else to say, thanks!", "Nothing comes to mind", "None really"),
    *("No", "NOPE", "Yes", "Not really", "No, thank you", "No, not at this time.", "no idea", "No further comments"),
    *("Not much to say", "I don't have anything to add", "Can't think of anything", "Too early to tell"),
]
OPINIONS = [
    *("Not good", "Nothing works", "No complaints", "No problems so far", "Nothing special", "Nothing to like"),
    *("Not for me", "Never again", "No answer", "No more", "Just no", "Don't buy", "Can't recommend", "No 👎"),
    *("Don't know why I bought it", "Not sure I like it", "Nothing to add, great service", "Can't say enough"),
]


def test_only_a_reply_that_speaks_of_nothing_but_the_answer_gives_no_opinion():
    texts = OPINIONS + NON_ANSWERS
    assert [texts[place] for place in non_answers(texts)] == NON_ANSWERS
