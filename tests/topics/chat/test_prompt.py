"""The prompt, and what is made of a reply to it."""

import json

import pytest

from lifesent.errors import LifesentError
from lifesent.topics.lists import finder_for, topics_as_text
from lifesent.topics.teachers.chat import checks
from lifesent.topics.teachers.chat.lessons import with_agreement
from lifesent.topics.teachers.chat.prompt import Prompt
from lifesent.topics.topic import ROUGH_BELOW, Piece, Topic
from support.chat_server import clauses_in, good_entries, reviews

TEXTS = reviews(40)["text"].tolist()
PROMPT = Prompt(TEXTS, (), proposes=True)
ENTRIES = good_entries(PROMPT.text)
REPLY = json.dumps({"topics": ENTRIES}, indent=2)
REAL = [number for number, text in clauses_in(PROMPT.text).items() if text in TEXTS]


def read(entries, prompt=PROMPT):
    return {topic.name: places for topic, places in prompt.read(json.dumps({"topics": entries})).items()}


def test_labels_are_places_among_the_real_clauses_and_the_tests_leave_no_trace():
    labels = read(ENTRIES)
    assert list(labels) == ["parcels come late", "zips break", "refunds are refused", "soft fabric"]
    assert labels["zips break"] == list(range(1, 40, 4))


@pytest.mark.parametrize(
    "copied",
    [
        f"Sure! Here are the topics [as JSON]:\n\n```json\n{REPLY}\n```\n\nShall I add {{more}}?",
        f"json\nCopy code\n{REPLY}".replace("\n", "\r\n"),
        f"You said:\n{PROMPT.text}\nThe assistant said:\n{REPLY}",
        f'<think>Perhaps [{{"name": "a draft"}}]</think>{REPLY}',
        REPLY.replace('"', "”").replace("  ", "\u00a0 "),
        REPLY.replace("[", "\\[").replace("]", "\\]"),
        REPLY.replace("\n      ]", ",\n      ]"),
        json.dumps(ENTRIES),
    ],
    ids=["chatter", "label", "whole chat", "draft", "typography", "markdown", "commas", "bare list"],
)
def test_a_reply_is_read_as_people_copy_it(copied):
    assert PROMPT.read(copied) == PROMPT.read(REPLY)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (" \n", "it is empty"),
        ("I cannot help with that.", "no JSON list"),
        (REPLY[:-60], "cut off"),
        ('[{"name": "zips", "clauses": "1-4"}]', "topic 1 has no valid `clauses`"),
        ('[{"name": "zips", "clauses": [50]}]', "clause 50, and the prompt has only 1 to 49"),
        ("[{" * 200_000, "over 200,000"),
    ],
    ids=["empty", "refusal", "cut", "range", "stray", "huge"],
)
def test_a_reply_that_cannot_be_used_says_why(reply, reason):
    with pytest.raises(LifesentError, match=reason):
        PROMPT.read(reply)


def test_a_model_that_matches_words_or_sprays_numbers_or_answers_other_clauses_fails_the_tests():
    clauses = clauses_in(PROMPT.text).items()
    by_word = [
        {
            "name": name,
            "clauses": [
                number for number, text in clauses if set(text.split()) & set(name.split()) - {"the", "is", "of"}
            ],
        }
        for name in checks.OWN_CLAUSES
    ]
    sprayed = [entry | {"clauses": entry["clauses"] + REAL[:4]} for entry in ENTRIES]
    for entries, prompt in ((by_word, PROMPT), (sprayed, PROMPT), (ENTRIES, PROMPT._replace(clauses=TEXTS[::-1]))):
        with pytest.raises(LifesentError, match="fails the test clauses"):
            read(entries, prompt)


def test_a_shop_that_sells_pianos_passes_them():
    assert "zips break" in read([ENTRIES[0] | {"clauses": ENTRIES[0]["clauses"] + REAL}, *ENTRIES[1:]])


def test_a_name_has_no_figure_of_the_models_and_cannot_add_to_a_saved_list(tmp_path):
    names = ["zips break for 42% (very often)", "item 0x0 is late", "# a\n  except: zip, me@example.com", "???"]
    labels = read([*ENTRIES[:3], *({"name": name, "clauses": REAL[:1]} for name in names)])
    assert list(labels) == ["zips break for", "item 0x0 is late", "a except zip …"]
    (tmp_path / "topics.txt").write_text(topics_as_text(Topic(name, ()) for name in labels), encoding="utf-8")
    assert [(one.name, one.exclusions) for one in finder_for(tmp_path / "topics.txt").listed] == [
        (name, ()) for name in labels
    ]


def test_given_a_list_the_model_only_labels():
    prompt = Prompt(TEXTS, [Topic("Zips break", ("zipper",))], proposes=False)
    assert "- Zips break (zipper)" in prompt.text
    assert read(ENTRIES, prompt) == {"Zips break": list(range(1, 40, 4))}


def test_agreement_is_on_labels_kept_back_and_a_word_must_be_borne_out():
    pieces = [Piece(text, 0, len(text)) for text in reviews(200)["text"]]
    labels = {Topic("zips", ("zipper", "item")): list(range(1, 200, 4)), Topic("any", ()): list(range(0, 200, 13))}
    zips, arbitrary = with_agreement(pieces, labels, 200, are_proposed=True)
    assert (zips.topic.words, zips.agreement > 0.9, arbitrary.agreement < ROUGH_BELOW) == (("zipper",), True, True)
