import time

import pytest

from lifesent.scrubbing import scrub, scrub_warning, scrub_with_offsets
from lifesent.scrubbing.names import names_in

CONTACTS = [
    "ann.lee@example.com",
    "ann.lee @example.com",
    "ann.lee@ example.com",
    "ann . lee @ mail . example . com",
    "ann@example. com",
    "ann\n@example.co.uk",
    "a n n @ e x a m p l e . c o m",
    "ann.o'neil+shop@example.museum",
    "ann (at) example (dot) com",
    "ann[AT]example.org",
    "ann dot lee at example dot com",
    "ann at gmail.com",
    "1234567890@example.com",
    "+44 20 7946 0958",
    "+33.6.12.34.56.78",
    "(555) 010-4477",
    "555.010.4477",
    "555-0104",
    "030/12 34 56 78",
    "5555555555554444",
    "5555 5555 5555 4444",
    "4000 2019 2020 1999",
    "5555 - 5555 - 5555 - 4444",
    "113-1234567-7654321",
    "1Z999AA10123456784",
    "１３８００１３８０００",
]


@pytest.mark.parametrize("contact", CONTACTS)
def test_a_contact_is_hidden_whole(contact):
    assert scrub(f"On 2024-03-05, use {contact} to reply.") == "On 2024-03-05, use […] to reply."


@pytest.mark.parametrize(
    "text",
    [
        "Ordered 12/03/2024 10:30, came 2024-03-19T08:15:00.123456+01:00.",
        "It cost $1500000, or 1.500.000, or 1,500,000, not 12999.99.",
        "Fine in 2019-2021, and in 2022 2023. 300 days later it broke.",
        "10/10 10/10 since version 289.0.0.77.109 at 1920x1080.",
        "Closed @ noon. Never again, @support. I bought it at shop.com.",
    ],
)
def test_dates_amounts_and_versions_stay(text):
    assert scrub(text) == text


def test_offsets_follow_the_text():
    text = "Ada here. Mail ada@example.com. The lid leaks."
    offsets = [0, text.index("Mail"), text.index("com"), text.index("The"), len(text)]
    scrubbed, (_, mail, within, lid, end) = scrub_with_offsets(text, names_in(text, ["Ada Quill"]), offsets)
    assert scrubbed == "[…] here. Mail […]. The lid leaks."
    assert (scrubbed[mail:within], scrubbed[lid:end]) == ("Mail […]", "The lid leaks.")


@pytest.mark.parametrize("piece", ["call 020 7946 0958, ", "1", "1 ", "a@", "a", "a @ b . ", "a ", "@a.", "Ada "])
def test_time_grows_as_the_text_does(piece):
    text = piece * (200_000 // len(piece)) + "@"
    began = time.process_time()
    scrub_with_offsets(text, names_in(text, ["Ada Quill"]), range(0, len(text), 10))
    assert time.process_time() - began < 1.5


def test_a_warning_quotes_no_words_of_a_cell():
    found = "Of the cells in 'stars', 3 did not fit: \"it's broken\" at row 4, 'N/A' at row 9, '5550104477' at row 12."
    scrubbed = scrub_warning(found)
    assert scrubbed == "Of the cells in 'stars', 3 did not fit: […] at row 4, 'N/A' at row 9, '[…]' at row 12."
    assert scrub_warning("row 3: 'The lid leaks' in column 'stars'") == "row 3: […] in column 'stars'"
