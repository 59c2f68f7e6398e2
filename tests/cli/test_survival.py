"""Output never destroys an input or a model, and faults of the system are called by their names."""

import os
import signal
import stat
import sys
from pathlib import Path

import pytest

from lifesent import LifesentError, SentimentClassifier
from lifesent.analysis.models import open_model
from support.command import contents, finish, start, starter_rows, write_csv

WRITING_VERBS = [
    ("predict", "--output-format", "csv"),
    ("predict", "--output-format", "csv", "--to-label", 2),
    ("explain",),
]
TINY_FILES = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder of commands that run in another process."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


@pytest.mark.parametrize("verb", WRITING_VERBS)
def test_a_file_of_the_input_folder_is_not_replaced(cli, verb):
    Path("in/deep").mkdir(parents=True)
    for name in ("a.csv", "deep/b.csv"):
        write_csv(Path("in", name), starter_rows("novels")[:5])
    Path("link").symlink_to("in/deep/b.csv")
    before = Path("link").read_bytes()
    for target in ("in/deep/b.csv", "link"):
        assert "being read" in cli(verb[0], "in", *verb[1:], "-o", target, status=1).err
    assert Path("link").read_bytes() == before


@pytest.mark.parametrize("verb", WRITING_VERBS)
def test_the_file_behind_standard_input_is_not_replaced(cli, cameras, monkeypatch, verb):
    before = cameras.read_bytes()
    with cameras.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert "being read" in cli(verb[0], "-", *verb[1:], "-o", cameras, status=1).err
    assert cameras.read_bytes() == before


def test_output_is_not_appended_to_its_own_input(cameras):
    before = cameras.read_bytes()
    with cameras.open("a") as appended:
        assert "into the input" in finish(start("predict", cameras, stdout=appended)).err
    assert cameras.read_bytes() == before


def test_no_file_of_any_model_is_replaced(cli, cameras, taught):
    before = contents(taught)
    Path("link").symlink_to(taught / "model.json")
    for target in [*(taught / name for name in before), "link"]:
        for verb, *flags in WRITING_VERBS:
            assert "saved model" in cli(verb, cameras, *flags, "-o", target, status=1).err
    assert contents(taught) == before


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_name_for_standard_output_appends_where_the_shell_does(cameras, tmp_path, name):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as appended:
        assert finish(start("predict", cameras, "-o", name, stdout=appended)).status == 0
    assert log.read_text(encoding="utf-8").startswith("earlier\ntext,label,sentiment")


def test_arrays_that_lost_their_index_are_kept(cli, novels, taught):
    (taught / "model.json").unlink()
    before = contents(taught)
    assert "no model.json" in cli("learn", novels, "--model", taught, status=1).err
    for save in (SentimentClassifier.load().save, open_model().model.save):
        with pytest.raises(LifesentError, match=r"no model\.json"):
            save(taught)
    assert contents(taught) == before


def test_another_programs_model_is_not_replaced(tmp_path):
    (tmp_path / "model.json").write_text('{"layers": []}')
    with pytest.raises(LifesentError, match="not a model"):
        SentimentClassifier.load().save(tmp_path)
    assert contents(tmp_path) == {"model.json": b'{"layers": []}'}


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_learn_and_forget_keep_a_models_permissions(cli, novels, taught, mode):
    for name in contents(taught):
        (taught / name).chmod(mode)
    for arguments in (("learn", novels), ("forget", "cameras")):
        cli(*arguments, "--model", taught)
        assert [stat.S_IMODE((taught / name).stat().st_mode) for name in contents(taught)] == [mode, mode]


@pytest.mark.parametrize("name", ["x.xlsx", "x.csv", "x.json", "x.pdf"])
def test_a_page_is_not_written_under_another_formats_name(cli, name):
    assert ".html" in cli("explain", "Not good.", "-o", name, status=1).err
    assert not Path(name).exists()


@pytest.mark.parametrize(
    ("number", "arguments"),
    [
        (signal.SIGTERM, ("predict", "-", "-o", "out.xlsx")),
        (signal.SIGHUP, ("predict", "-", "-o", "out.csv")),
        (signal.SIGTERM, ("learn", "-", "--model", "model", "--from-scratch")),
    ],
)
def test_a_signal_to_stop_leaves_no_text_and_no_partial_file(cameras, tmp_path, scratch, number, arguments):
    # Sent while rows are being written, or between the two files of a first save.
    stop = f"""
import signal
from lifesent.export import xlsx_writer as xlsx, writers as delimited
signal.signal({number}, signal.SIG_DFL)
def stop(*_): os.kill(os.getpid(), {number})
for_xlsx, calls, fsync = xlsx.for_xlsx, iter(range(999)), os.fsync
xlsx.for_xlsx = lambda value: stop() if next(calls) == 50 else for_xlsx(value)
delimited.for_csv = stop
os.fsync = lambda file: stop() if next(calls) else fsync(file)
"""
    result = finish(start(*arguments, before=stop, cwd=tmp_path, stdin=(piped := cameras.open())))
    piped.close()
    assert result.status == 128 + number and "Traceback" not in result.err
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} <= {cameras.name, ".lock"}


@pytest.mark.parametrize(
    "arguments",
    [("predict", "-"), ("predict", "cameras.csv", "-o", "out.xlsx"), ("learn", "cameras.csv", "--model", "m")],
)
def test_a_full_temporary_folder_is_named(cameras, tmp_path, scratch, arguments):
    before = f"from lifesent.analysis import examples; examples._BYTES_IN_MEMORY = 1; {TINY_FILES}"
    with cameras.open() as piped:
        result = finish(start(*arguments, before=before, cwd=tmp_path, stdin=piped))
    assert result.status == 1 and result.err.count("\n") == 1
    assert f"temporary folder {scratch}" in result.err and "TMPDIR" in result.err


def test_a_loop_of_links_gives_one_message(cli, cameras):
    Path("loop").symlink_to("loop")
    for arguments in (
        ("predict", "loop"),
        ("predict", cameras, "-o", "loop"),
        ("predict", cameras, "-o", "loop/out.csv"),
        ("predict", cameras, "--model", "loop"),
        ("explain", "loop"),
        ("learn", cameras, "--model", "loop"),
        ("learn", cameras, "--model", "loop/model"),
        ("forget", "x", "--model", "loop"),
    ):
        assert cli(*arguments, status=1).err.splitlines()[-1].startswith("lifesent: loop")
    assert Path("loop").is_symlink()


@pytest.mark.parametrize(
    ("closed", "flags", "status"), [(1, (), 1), (1, ("-o", "out.csv"), 0), (2, ("-o", "out.csv"), 0)]
)
def test_a_closed_stream_matters_only_if_the_result_goes_there(cameras, tmp_path, closed, flags, status):
    result = finish(start("predict", cameras, *flags, cwd=tmp_path, preexec_fn=lambda: os.close(closed)))
    assert (result.status, (tmp_path / "out.csv").exists()) == (status, not status)
    assert ("standard output is closed" in result.err) == bool(status) and "Traceback" not in result.err


@pytest.mark.parametrize(
    "flags",
    [
        ("--domain", "a", "--domain", "b"),
        ("-o", "a.csv", "--output", "b.csv"),
        ("--label-column", "text", "--label-column=label"),
        ("--header", "--no-header"),
        ("--by", "text", "--by", "label"),
    ],
)
def test_a_flag_given_twice_is_not_dropped(cli, cameras, flags):
    assert "given twice" in cli("predict", cameras, *flags, status=2).err


def test_help_into_a_closed_stream_is_silent():
    assert finish(start("--help", preexec_fn=lambda: os.close(1))).err == ""


def test_a_flag_that_another_overrules_is_reported(cli, tmp_path):
    file = write_csv(tmp_path / "in.csv", [("Great value", "pans")], ("text", "kind"))
    assert "`--domain-column` is not used" in cli("predict", file, "--domain", "a", "--domain-column", "kind").err
