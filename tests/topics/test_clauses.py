"""Cutting a review into clauses, and a long clause into pieces."""

from hypothesis import given
from hypothesis import strategies as st

from lifesent.topics.clauses import all_clauses, clauses_of, cut_text, pieces_of
from lifesent.topics.words import Worded, words_of

RUN_ON = st.lists(
    st.sampled_from(["late", "and", "so", "fee,", "-", "很好，", "x" * 130, " ", "it's", ";"]), max_size=90
)


def test_a_review_is_cut_at_sentences_and_at_but():
    review = "Dr. Lee was kind, but the wait was long.It cost 3.50 a minute!\n- No parking\n很好。太贵"
    expected = ["Dr. Lee was kind", "but the wait was long.", "It cost 3.50 a minute!", "No parking", "很好。", "太贵"]
    assert [clause.text for clause in clauses_of(review)] == expected


def test_pros_and_cons_keep_their_side_over_several_sentences():
    assert clauses_of("Liked: The view. The pool.\nDisliked: The lift") == [
        ("The view.", 1, 7),
        ("The pool.", 1, 17),
        ("The lift", -1, 37),
    ]


def test_only_a_whole_word_is_an_abbreviation():
    assert [clause.text for clause in clauses_of("Ours vs. theirs. Low revs. Loud")] == [
        "Ours vs. theirs.",
        "Low revs.",
        "Loud",
    ]


@given(st.lists(st.lists(st.sampled_from(["Liked: ", "but ", "ok", " ", ".", "\n", "Dr", "。", "- "])).map("".join)))
def test_a_review_is_cut_the_same_in_any_company(reviews):
    alone = [(place, clause) for place, review in enumerate(reviews) for clause in clauses_of(review)]
    assert all_clauses(reviews).each() == alone
    assert all(reviews[place][start : start + len(text)] == text for place, (text, _, start) in alone)


def test_a_long_clause_is_cut_at_its_joints():
    first, second = "The parcel came three weeks after it was due", "the box was soaked through at one of its corners"
    third = "and nobody at the depot would pick up the telephone"
    assert cut_text(f"{first}, {second} {third}") == [first, second, third]


@given(RUN_ON.map(" ".join))
def test_pieces_are_short_lie_where_they_say_and_lose_no_letter(review):
    pieces = pieces_of(review)
    assert all(review[start : start + len(text)] == text and len(text) <= 160 for text, _, start in pieces)
    assert "".join(word for piece in pieces for word in words_of(piece.text)) == "".join(words_of(review))


@given(st.lists(st.text(max_size=30), max_size=6))
def test_a_batch_has_the_words_of_each_text(texts):
    worded = Worded(texts)
    for place, text in enumerate(texts):
        assert [worded.words[token] for token in worded.tokens[worded.owners == place]] == words_of(text)
