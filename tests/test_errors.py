import ast
import re
from concurrent.futures import ProcessPoolExecutor
from inspect import signature
from pathlib import Path
from string import Formatter

import pytest

import lifesent
from lifesent import LifesentError, SentimentClassifier
from lifesent.analysis.teaching import teach_folder
from lifesent.cli.main import main
from lifesent.cli.parts.flags import as_flag
from lifesent.config import as_key
from lifesent.errors import Message, worded
from lifesent.reading import ReadOptions, open_reviews

PACKAGE = Path(lifesent.__file__).parent
FLAG = re.compile(r"(?<![\w(;:\"-])--[a-z{]|(?<!\w)-o\b")


def library_nodes():
    for path in PACKAGE.rglob("*.py"):
        if path.relative_to(PACKAGE).parts[0] != "cli":
            tree = ast.parse(path.read_text(encoding="utf-8"))
            yield from ((f"{path.name}:{getattr(node, 'lineno', 0)}", node) for node in ast.walk(tree))


def library_strings():
    nodes = list(library_nodes())
    docstrings = {node.value for _, node in nodes if isinstance(node, ast.Expr)}
    for place, node in nodes:
        if isinstance(node, ast.Constant | ast.JoinedStr) and node not in docstrings:
            yield place, str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)[2:]


def test_no_string_below_the_command_names_a_flag():
    assert all(map(FLAG.search, ["try --accurate.", "`-o`", "--{name}", "--period"]))
    # A report reads the same from every front, so its one remedy is spelt as the command does.
    assert [text for _, text in library_strings() if FLAG.search(text)] == ["without `--accurate`"]


def test_every_remedy_has_a_code_and_names_real_options():
    verbs = [teach_folder, *(one for one in vars(SentimentClassifier).values() if callable(one))]
    known = {*ReadOptions.model_fields, *(name for verb in verbs for name in signature(verb).parameters)}
    remedies = [
        (place, node)
        for place, node in library_nodes()
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("LifesentError", "Message") and node.args[1:]
    ]
    assert len(remedies) > 40
    for place, call in remedies:
        keywords = {keyword.arg for keyword in call.keywords} - {None}
        assert "code" in keywords or place.startswith("errors.py"), place
        written = call.args[1].value if isinstance(call.args[1], ast.Constant) else ""
        assert keywords | {name for _, name, _, _ in Formatter().parse(written) if name} <= known | {"code"}, place


def test_each_front_spells_an_option_its_own_way():
    remedy = "Give {scale}, {header} or {sheet}."
    message = "a.csv: " + Message("It has {braces} and `--dashes`.", remedy, code="odd", scale="1-10", header=False)
    start = "a.csv: It has {braces} and `--dashes`. Give"
    assert message == f'{start} `scale="1-10"`, `header=False` or `sheet`.'
    assert worded(message, as_flag) == f"{start} `--scale 1-10`, `--no-header` or `--sheet NAME`."
    assert worded(message, as_key) == f"{start} `scale: 1-10`, `header: false` or `sheet: ...`."


@pytest.fixture
def ten_points(tmp_path):
    path = tmp_path / "reviews.csv"
    path.write_text("text,rating\nFine,6\nGood,8\nSuperb,10\n")
    return path


def test_an_error_from_another_process_offers_choices_that_settle_it(ten_points):
    with ProcessPoolExecutor(1) as pool:
        error = pool.submit(open_reviews, ten_points).exception()
    assert (type(error), error.code, error.option) == (LifesentError, "unclear_scale", "scale")
    assert error.choices == ("1-10", "nps")
    assert "`--scale nps` would give" in worded(error.message, as_flag)
    for choice in error.choices:
        assert SentimentClassifier.inspect(ten_points, **{error.option: choice})["scale"] == choice


def test_a_warning_has_the_same_structure_and_the_command_spells_it_in_json(tmp_path, capsys):
    path = tmp_path / "reviews.csv"
    path.write_bytes("text\nTrès bon café\n".encode("cp1252"))
    with pytest.warns(UserWarning, match="`encoding` overrides") as caught:
        SentimentClassifier.inspect(path)
    assert (caught[0].message.code, caught[0].message.option) == ("guessed_encoding", "encoding")
    assert main(["inspect", str(path), "--json"]) == 0
    assert all("`--encoding NAME` overrides" in stream for stream in capsys.readouterr())


def test_an_error_of_plain_text():
    error = LifesentError("It has {braces}.")
    assert isinstance(error, ValueError)
    assert (error.args, error.code, error.option, error.choices) == (("It has {braces}.",), None, None, ())
