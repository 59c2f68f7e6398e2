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

    def read(content, name="reviews", labels="optional", titles=False, after=None, opinion=None, **options):
        path = tmp_path_factory.mktemp("file") / name
        write(path, content)
        recall = after and (lambda _: ReadOptions.model_validate_json(after.answers.model_dump_json()))
        with open_reviews(
            path, ReadOptions(**options), labels=labels, titles=titles, opinion=opinion, recall=recall
        ) as file:
            answers, authors = file.answers, file.author_columns
            records = list(file)
            assert [record[:5] for record in file] == [record[:5] for record in records]
        pairs = [(record.text, record.status) for record in records]
        texts = [record.text for record in records]
        return SimpleNamespace(
            answers=answers,
            authors=authors,
            records=records,
            pairs=pairs,
            texts=texts,
            layout=file.layout,
            columns=file.columns,
        )

    return read
