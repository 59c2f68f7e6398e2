"""Lists of topics, as people write and save them."""

import pytest

from lifesent.errors import LifesentError
from lifesent.topics.lists import finder_for, topics_as_text
from lifesent.topics.topic import Topic

LISTED = [Topic("login", ("sign in", "password")), Topic("café prices", ())]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("login: sign in, password\ncafé prices\n", "utf-8"),
        ("# Mine\r\n\r\n- login : sign in ,password,\r\n- café prices", "utf-8-sig"),
        ('Our list,\r\nTopic,Keywords\r\nlogin,"sign in, password"\r\ncafé prices,\r\n', "utf-8"),
        ("sep=;\nlogin;sign in;password\ncafé prices;;\n;;\n", "cp1252"),
        ("login\tsign in\r\ncafé prices\t\r\nlogin\tpassword\r\n", "utf-16"),
    ],
)
def test_a_list_is_read_however_it_was_saved(tmp_path, content, encoding):
    (tmp_path / "topics.txt").write_bytes(content.encode(encoding))
    assert finder_for(str(tmp_path / "topics.txt")).listed == LISTED


@pytest.mark.parametrize(
    "given",
    [
        "login: sign in, password; café prices",
        ["login: sign in, password", "café prices"],
        {"login": ["sign in", "password"], "café prices": []},
    ],
)
def test_a_list_can_be_typed(given):
    assert finder_for(given).listed == LISTED


def test_a_sheet_with_other_columns_is_refused(tmp_path):
    (tmp_path / "topics.csv").write_text("topic,owner,words\nlogin,Ann,password\n", encoding="utf-8")
    with pytest.raises(LifesentError, match="Keep only the topic, and then its words"):
        finder_for(tmp_path / "topics.csv")


def test_kept_topics_read_back(tmp_path):
    topics = [Topic("topic", ("topic", "hash tags")), Topic("name", ("name",))]
    (tmp_path / "kept").write_text(topics_as_text(topics), encoding="utf-8")
    assert finder_for(tmp_path / "kept").listed == topics


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("topcs.txt", "topcs.txt cannot be read"),
        (" , ", "lists 0 topics"),
        ("price: $$", r"'\$\$' in the topic 'price'"),
    ],
)
def test_a_faulty_list_is_refused(given, message):
    with pytest.raises(LifesentError, match=message):
        finder_for(given)
