import gzip
import io
import zipfile

import numpy as np
import pytest

from lifesent.errors import LifesentError
from lifesent.text.pretrained import encoder_vectors
from lifesent.text.vector_files import read_vectors
from support.toy import tiny_encoder

LINES = b"1990 9 9\nIs 7 7\nis 0.5 0.25\nis name@domain.com 3 4\n. . . 5 6\nParis 1 2\nPARIS 8 8\n"
EXPECTED = {". . .": [5, 6], "is": [0.5, 0.25], "paris": [1, 2]}


def zipped(raw):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("glove.txt", raw)
    return buffer.getvalue()


def read(tmp_path, raw):
    (tmp_path / "vectors").write_bytes(raw)
    vectors = read_vectors(tmp_path / "vectors", {*EXPECTED, "absent"})
    return dict(zip(vectors.words, vectors.values.tolist(), strict=True))


@pytest.mark.parametrize(
    "form",
    [
        lambda raw: raw,
        gzip.compress,
        zipped,
        lambda raw: b"7 2\n" + raw,
        lambda raw: zipped(b"7 2\n" + raw),
        lambda raw: b"\xef\xbb\xbf" + raw.replace(b"\n", b" \r\n") + b"\r\n",
    ],
)
def test_tokens_with_spaces_and_capitals_leave_a_words_own_vector(form, tmp_path):
    assert read(tmp_path, form(LINES)) == EXPECTED


def test_word2vecs_binary_form(tmp_path):
    entries = [
        word + b" " + np.array(values, "<f4").tobytes() + b"\n" for word, values in ((b"is", [1, 2]), (b"x", [0, 0]))
    ]
    assert read(tmp_path, b"2 2\n" + b"".join(entries)) == {"is": [1, 2]}
    with pytest.raises(LifesentError, match="ends in entry 2 of 2"):
        read(tmp_path, b"2 2\n" + b"".join(entries)[:-4])


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (LINES + b"short 1\n", "line 8: expected a word and 2 numbers"),
        (b"a 0.1 0.2\nis 0.1 0.2 0.3\n", "line 2: has more numbers"),
        (b"a 1 2\nis nan 2\n", "entry 2: holds a number that is missing"),
        (b"a 1 2\nis 0,5 2\n", "entry 2: could not convert"),
        (b"other 1 2\n", "no word of the corpus"),
        (b"", "line 1"),
        # The bytes name the test, and parallel workers must agree on its name.
        (gzip.compress(LINES, mtime=0)[:-12], "Could not read"),
    ],
)
def test_faults_are_named(raw, message, tmp_path):
    with pytest.raises(LifesentError, match=message):
        read(tmp_path, raw)


def test_an_encoders_vector_of_a_word_does_not_depend_on_the_other_words():
    few, many = (encoder_vectors(tiny_encoder(), words, 4) for words in (["great"], ["great", "lid", "poor box"]))
    assert many.values.shape == (3, 4)
    assert few.values[0] == pytest.approx(many.values[0], abs=1e-4)
    assert few.values[0] != pytest.approx(many.values[1], abs=1e-2)


def test_a_missing_encoder_gives_the_remedy(tmp_path):
    with pytest.raises(LifesentError, match="local folder"):
        encoder_vectors(str(tmp_path), ["great"], 4)
