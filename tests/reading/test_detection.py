import pytest

from lifesent.errors import LifesentError
from lifesent.reading.cleaning import clean_text
from lifesent.reading.columns.names import is_personal

SIGNS = {"positive": "+", "negative": "-", "neutral": "=", "unrated": "?"}


def table(column, values):
    return f"text\t{column}\n" + "".join(f"Some words here\t{value}\n" for value in values.split("|"))


@pytest.mark.parametrize(
    ("column", "values", "options", "expected"),
    [
        ("rating", "1|2|3|4.0|5E+00||N/A", {}, "--=++??"),
        ("rating", "4/5|2 out of 5 stars|★★★☆☆|4,5|力荐", {}, "+-=++"),
        ("rating", "4/10|6/10|7/10", {}, "-=+"),
        ("Rating (1-10)", "2|4|5", {}, "--="),
        ("stars", "1|2", {}, "--"),
        ("label", "0|1", {}, "-+"),
        ("label", "-1|0|1", {}, "-=+"),
        ("sentiment", "POS| Negative |neutral", {}, "+-="),
        ("label", "1|2", {"positive_label": 2}, "-+"),
        ("label", "1|2|", {"negative_label": 2}, "+-?"),
        ("label", "0|1", {"positive_label": 0}, "+-"),
        ("label", "1|2", {"scale": "1-5"}, "--"),
        ("label", "0|1|2|3|4", {"scale": "0-4"}, "--=++"),
        ("rating", "4|5|6|7", {"scale": "1-10"}, "-==+"),
        ("rating", "0|1|5", {"unrated_label": 0}, "?-+"),
        ("mood", "happy|sad", {"label_column": "Mood", "positive_label": "happy"}, "+-"),
        ("helpful_votes", "0|1", {}, "??"),
    ],
)
def test_scales(read, column, values, options, expected):
    assert "".join(SIGNS[status] for _, status in read(table(column, values), **options).pairs) == expected


LABEL_DOUBTS = [
    (table("label", "1|2"), '`positive_label="2"`'),
    (table("label", "0|1|2|3|4"), '`scale="0-4"`'),
    (table("rating", "6|8|10"), '`scale="1-10"`'),
    (table("rating", "0|3|5"), '`unrated_label="0"`'),
    (table("label", "1|2|3"), '`scale="1-3"`'),
    (table("rating", "1|5|" * 2000 + "9|" * 49 + "9"), "row 4002"),
    (table("label", "pos|neg|postive"), "row 4: 'postive'"),
    (table("rating", "4/5|4/10"), "row 2: '4/5'"),
    ("text,stars,rating\nFine,5,5\nPoor,5,1\n", "row 3: the columns disagree.*rating_column"),
    ("text,stars,sentiment,p_positive\nPoor,1,positive,0.6\n", "row 2: the columns disagree.*label_column"),
    ("Fine thing\t1\t5\nPoor thing\t0\t2\n", "label_column"),
    ("__label__pos __label__neg Both at once\n", "line 1"),
]


@pytest.mark.parametrize(("content", "message"), LABEL_DOUBTS, ids=[message for _, message in LABEL_DOUBTS])
def test_doubtful_labels_stop_only_those_who_need_them(read, content, message):
    with pytest.raises(LifesentError, match=message):
        read(content)
    assert {status for _, status in read(content, labels="ignored").pairs} == {"unrated"}


def test_a_named_label_that_is_absent_does_not_turn_the_rest_negative(read):
    with pytest.raises(LifesentError, match="'1'"):
        read(table("label", "1|1"), positive_label="7")


def test_labels_can_be_required(read):
    with pytest.raises(LifesentError, match="no labels or ratings"):
        read("text,rating\nFine,\n", labels="required")


def test_two_likely_text_columns(read):
    content = "review,comment,rating\nQuick to set up,Loud at night though,4\n"
    with pytest.raises(LifesentError, match="text_column"):
        read(content, labels="ignored")
    assert read(content, text_column=2).pairs == [("Loud at night though", "positive")]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Review Title,Review Content,Comment Content,Review Score", "Five Stars,Fine,Thank you so very much,5"),
        ("verified_reviews,feedback,rating", "Fine,1,5"),
        ("Reviewer Name,Remarks,Developer Reply,Stars", "Ann Mary Lee,Fine,Thank you so very much,5"),
        ("评论内容,回复数,得分", "Fine,0,5"),
    ],
)
def test_titles_replies_and_names_are_never_the_text(read, header, row):
    assert read(f"{header}\n{row}\n").pairs == [("Fine", "positive")]


def test_domains_are_never_personal(read):
    content = "author,text,Product Category\nAnn,Fine, Toys \nBo,Poor,\n"
    assert [record.domain for record in read(content).records] == ["Toys", None]
    with pytest.raises(LifesentError, match="personal"):
        read(content, domain_column="author")


def test_personal_columns():
    personal = ["reviewerID", "ProfileName", "User", "e-mail", "ip_address", "username", "Id", "review/userId", "昵称"]
    others = ["product_name", "Package Name", "product_id", "asin", "Customer Review", "rating", "date", "Video"]
    assert [name for name in personal + others if is_personal(name)] == personal


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("A &#34;gem&#34;<br />Buy <a href='x'>it</a>", 'A "gem"\nBuy it'),
        ("I <3 it, a <b and c> d, R&D &copy", "I <3 it, a <b and c> d, R&D &copy"),
        ("Five Stars from me", "Five Stars from me"),
        ("很脏。\r\r\n宾馆反馈 2008年4月1日 ： 谢谢", "很脏。"),
        ("此用户未填写评价内容", ""),
        ("Cut \ud83d", "Cut \ufffd"),
        ("Cafe\u0301&nbsp;table", "Café table"),
        (float("nan"), ""),
    ],
)
def test_cleaning(cell, text):
    assert clean_text(cell) == text


def test_encodings_are_judged_on_the_whole_file(read):
    assert read(b"Plain words\n" * 30_000 + "Café’s fine\n".encode("cp1252")).pairs[-1][0] == "Café’s fine"
    assert read("评论内容,得分\n手机很好用,5\n".encode("gb18030")).pairs == [("手机很好用", "positive")]
    for mark in (b"", b"\xef\xbb\xbf"):
        file = read(mark + "手机很好用".encode()[:-1] + "\n屏幕不错，电池耐用，值得购买。\n".encode())
        assert file.texts == ["手机很好\ufffd", "屏幕不错，电池耐用，值得购买。"]
        assert "U+FFFD" in file.layout.warnings[0]


def test_a_byte_order_mark_wins_over_a_stray_byte(read):
    file = read(b"\xef\xbb\xbftext,rating\n" + "It isn’t good,1\n".encode() + b"Nice caf\xe9 table,5\n")
    assert (file.columns, file.texts) == (["text", "rating"], ["It isn’t good", "Nice caf\ufffd table"])


def test_an_encoding_that_is_not_certain_is_named_with_its_remedy(read):
    for encoding, shown in (("cp1252", "Windows-1252"), ("gb18030", "gb18030")):
        text = "The café isn’t good" if encoding == "cp1252" else "手机很好用"
        [warning] = read(f"text\n{text}\n".encode(encoding)).layout.warnings
        assert shown in warning and "`encoding`" in warning


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Czajnik zepsuł się po dwóch dniach, a obsługa nie odpowiedziała na żadną wiadomość."),
        ("cp1251", "Чайник сломался через два дня, и никто не ответил на письма."),
        ("cp1254", "Ürün iki günde bozuldu, müşteri hizmetleri hiç yardımcı olmadı, çok kızgınım."),
        ("cp949", "주전자가 이틀 만에 고장났고 아무도 답장을 하지 않았어요."),
        ("big5", "這個水壺用了兩天就壞了，客服也沒有回覆我的問題。"),
    ],
)
def test_any_countrys_encoding_is_read(read, encoding, text):
    assert read(f'text,stars\n"{text}",1\n'.encode(encoding)).texts == [text]
    assert read({"neg/1.txt": text.encode(encoding), "pos/1.txt": "Très bon"}).texts == [text, "Très bon"]


def test_japanese_as_excel_saves_it(read):
    content = "text,rating\n二日で壊れました。,5つ星のうち1.0\n".encode("cp932")
    assert read(content).pairs == [("二日で壊れました。", "negative")]


def test_a_stray_nul_brings_no_warning_of_another_encoding(read):
    assert read(b"text,rating\nA fine lamp\0,5\nIt broke at once,1\n").layout.warnings == []
