import pytest

from lifesent.scrubbing.names import name_spans, names_in


def hidden(text, *authors):
    letters = list(text)
    for start, stop in name_spans(names_in(text, authors)):
        letters[start:stop] = "#" * (stop - start)
    return "".join(letters)


@pytest.mark.parametrize(
    ("author", "text", "expected"),
    [
        ("Ada Quill", "Ada Quill here. It broke.", "######### here. It broke."),
        ("Ada Quill", "signed, ada quill", "signed, #########"),
        ("Ada Quill", "Quill was not amused, and Ada's lid leaks.", "##### was not amused, and ###'s lid leaks."),
        ("Ada Quill", "my name is ada and it leaks", "my name is ### and it leaks"),
        ("Quill, Ada (Verified Buyer)", "Ask for Ada.", "Ask for ###."),
        ("ada_quill92", "I am ada_quill92 on the forum", "I am ########### on the forum"),
        ("AdaQuill", "Regards, Ada", "Regards, ###"),
        ("Will", "Will not buy again. Thanks, Will", "Will not buy again. Thanks, ####"),
        ("Will Brown", "Will Brown wants a brown one.", "########## wants a brown one."),
        ("İpek", "İyi değil. İpek", "İyi değil. ####"),
        ("王小明", "我是王小明，很失望", "我是###，很失望"),
    ],
)
def test_the_authors_name_is_found(author, text, expected):
    assert hidden(text, None, author) == expected


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("A Google user", "As a Google user I expect more of Google."),
        ("Anonymous", "Anonymous posting is broken."),
        ("Will", "Will buy again, and I will tell friends. I WILL."),
        ("Good Buyer", "Good price, and I am a good buyer."),
        ("Very Disappointed", "Very disappointed with the lid."),
        ("Coffee Addict", "The coffee was cold."),
        ("Al", "Also, the metal is thin."),
        ("J. K.", "J is a key, and K is stuck."),
        (12, "It broke after 12 days."),
    ],
)
def test_ordinary_words_stay(author, text):
    assert names_in(text, [author]) is None
