from types import SimpleNamespace

import pytest

from lifesent.reading.options import ReadOptions
from lifesent.reading.reviews import open_reviews


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Read text, bytes, or a folder given as {path: content}. The reviews in these tests are model-written."""

    def write(path, content):
        if isinstance(content, dict):
            for name, inner in content.items():
                write(path / name, inner)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(content, name="reviews", labels="optional", titles=False, **options):
        path = tmp_path_factory.mktemp("file") / name
        write(path, content)
        with open_reviews(path, ReadOptions(**options), labels=labels, titles=titles) as file:
            records = list(file)
            assert [record[:5] for record in file] == [record[:5] for record in records]
        pairs = [(record.text, record.status) for record in records]
        texts = [record.text for record in records]
        return SimpleNamespace(records=records, pairs=pairs, texts=texts, layout=file.layout, columns=file.columns)

    return read
