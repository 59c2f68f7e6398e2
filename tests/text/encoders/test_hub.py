"""First and later uses of an encoder from the hub. Its client reads its settings once, so each use is a process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lifesent.errors import LifesentError
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders import frozen
from support.command import ROOT, finish
from support.hub import REVISION, serving
from support.toy import tiny_encoder

pytestmark = pytest.mark.xdist_group("encoder")
SCRIPT = """
import sys
from lifesent.errors import LifesentError
from lifesent.text.encoders import frozen, revisions
revisions.PINS["shop/tiny"] = revisions.Pin(*sys.argv[1:])
try:
    print(frozen.open_encoder("shop/tiny").encode(["great lid"]).tolist())
except LifesentError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def use(tmp_path):
    def start(server, before=""):
        weights = hash_path(Path(tiny_encoder(), "model.safetensors"))
        kept = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        own = {"HF_ENDPOINT": server.address, "HF_HOME": str(tmp_path / "hub"), "PYTHONPATH": str(ROOT / "src")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", before + SCRIPT, REVISION, weights], env=kept | own, **pipes)

    return start


def test_two_first_uses_share_one_download_and_later_ones_need_no_network(use):
    with serving(tiny_encoder()) as server:
        first, second = map(finish, [use(server), use(server)])
    assert (first.status, second.status) == (0, 0), first.err + second.err
    assert (first.err + second.err).count("Downloading the encoder shop/tiny from Hugging Face (0 MB)") == 1
    assert len(server.downloads) == 3 and all(f"/resolve/{REVISION}/" in path for path in server.downloads)

    offline = finish(use(server))
    assert (offline.out, offline.err) == (first.out, "")
    assert first.out == f"{frozen.open_encoder(tiny_encoder()).encode(['great lid']).tolist()}\n"


def test_the_hub_is_asked_for_files_alone_and_told_nothing_of_this_machine(use):
    with serving(tiny_encoder()) as server:
        assert finish(use(server, before="import huggingface_hub.constants")).status == 0
    assert server.requests and all("/resolve/" in path and "torch" not in client for path, client in server.requests)


def test_no_network_gives_one_message_with_the_remedy(use):
    with serving(tiny_encoder()) as server:
        pass
    (message,) = finish(use(server)).err.splitlines()
    assert message.startswith("Cannot download the encoder shop/tiny") and "LIFESENT_MIRROR" in message


def test_a_busy_hub_is_waited_for(use):
    with serving(tiny_encoder(), refusals=[429, 429]) as server:
        result = finish(use(server))
    assert result.status == 0 and "Downloading the encoder shop/tiny" in result.err


def test_a_broken_download_is_refused_and_running_again_mends_it(use):
    with serving(tiny_encoder(), lambda name, content: content[:-9] if "model" in name else content) as server:
        assert "cut off or altered" in finish(use(server)).err.splitlines()[-1]
    with serving(tiny_encoder()) as server:
        assert finish(use(server)).status == 0


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json"])
def test_a_file_that_is_altered_in_the_hubs_shared_store_is_downloaded_again(use, tmp_path, file):
    repository = tmp_path / "hub/hub/models--shop--tiny"
    snapshot = shutil.copytree(tiny_encoder(), repository / "snapshots" / REVISION)
    blob, stored = repository / "blobs" / hash_path(snapshot / file), tmp_path / "hub/hub/blobs/bb" / ("b" * 64)
    for path in (blob, stored):
        path.parent.mkdir(parents=True)
    stored.write_bytes((snapshot / file).read_bytes()[:-9] + b"tampered!")
    blob.symlink_to(stored)
    (snapshot / file).unlink()
    (snapshot / file).symlink_to(blob)
    with serving(tiny_encoder()) as server:
        result = finish(use(server))
    assert "Its files were damaged" in result.err
    assert result.out == f"{frozen.open_encoder(tiny_encoder()).encode(['great lid']).tolist()}\n"


def test_the_mirror_stands_in_for_the_hub(tmp_path, monkeypatch):
    shutil.copytree(tiny_encoder(), tmp_path / "encoders/shop/mirrored")
    monkeypatch.setenv("LIFESENT_MIRROR", str(tmp_path))
    assert frozen.open_encoder("shop/mirrored").identity == frozen.open_encoder(tiny_encoder()).identity


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(LifesentError, match=r'needs onnxruntime.*pip install "\.\[accurate\]"'):
        frozen.open_encoder("shop/never-opened")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "it has no model.safetensors"),
        ("model.safetensors", "short", "is damaged"),
        ("config.json", "{", "is damaged"),
        ("config.json", '{"model_type": "roberta"}', "Choose a BERT"),
        ("tokenizer.json", "{}", "Cannot open the encoder"),
    ],
)
def test_a_faulty_folder_is_named(tmp_path, file, content, message):
    path = shutil.copytree(tiny_encoder(), tmp_path / "encoder") / file
    path.write_text(content) if content else path.unlink()
    with pytest.raises(LifesentError, match=message):
        frozen.open_encoder(str(path.parent))
