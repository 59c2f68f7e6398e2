"""Checksums of files, values and code.

`code_files` is the one answer to "which code decides this result?". The traces on which DVC's stages depend, and the
keys of the memo and of checkpoints, all come from it.
"""

import ast
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

SOURCE_ROOT = Path(__file__).resolve().parents[2]
_DATA_FILES = ("*.toml", "*.npy", "templates/*")
RESULT_LIBRARIES = (
    *("ftfy", "gensim", "matplotlib", "mlxtend", "nltk", "numba", "numpy", "onnxruntime", "pandas", "pyarrow"),
    *("rjieba", "scikit-learn", "scipy", "tokenizers", "torch", "transformers"),
)
"""The distributions whose versions can change a result."""
_PLUMBING = re.compile(r"lifesent\.(errors|compute\..*|storage\.(atomic|cache|checksums|fetching|lock|scratch))")
"""Modules that decide where work runs, where bytes lie and how a failure is told, but never a result."""


def hash_value(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_path(path: Path) -> str:
    """The SHA-256 of a file, or one checksum for a folder's names and contents."""
    if path.is_dir():
        return hash_value({child.name: hash_path(child) for child in path.iterdir()})
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def code_files(*modules: str) -> dict[str, str]:
    """The checksum of each of our source files that these modules can import, inside functions too.

    The data files of a subpackage count with each of its modules.
    """
    sources, _ = _closure(modules)
    subpackages = {path.parent for path in sources} - {SOURCE_ROOT / "lifesent"}
    data = {path for folder in subpackages for pattern in _DATA_FILES for path in folder.glob(pattern)}
    return {path.relative_to(SOURCE_ROOT).as_posix(): _hash_source(path) for path in sorted(sources | data)}


def library_versions(*modules: str) -> dict[str, str]:
    """The versions of the installed libraries that these modules import and that can change a result."""
    versions = {}
    for name in sorted(_closure(modules)[1].intersection(RESULT_LIBRARIES)):
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name).partition("+")[0]
    return versions


def describe_code(addresses: Sequence[str]) -> dict[str, Any]:
    """All the code behind some modules, or entries of name tables: its files' checksums and its libraries' versions."""
    modules = [address.partition(":")[0] for address in addresses]
    return {"entries": sorted(set(addresses)), "files": code_files(*modules), "versions": library_versions(*modules)}


@cache
def hash_code(module: str) -> str:
    return hash_value(describe_code([module]))


@cache
def imports_of(path: Path) -> tuple[str, ...]:
    """Every module that a source file imports when it runs."""
    return tuple(_imports(_parse(path)))


@cache
def _closure(modules: tuple[str, ...]) -> tuple[set[Path], set[str]]:
    files: set[Path] = set()
    libraries: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if not name.startswith("lifesent."):
            libraries.add(name.partition(".")[0].replace("sklearn", "scikit-learn"))
        elif (path := _source_of(name)) and path not in files and not _PLUMBING.fullmatch(name):
            files.add(path)
            waiting += imports_of(path)
    return files, libraries


def _source_of(module: str) -> Path | None:
    path = SOURCE_ROOT.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        names = (f"{node.module}.{alias.name}" for alias in node.names)
        yield from (name if _source_of(name) else node.module for name in names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imports(child)


@cache
def _hash_source(path: Path) -> str:
    """A file's checksum without its name tables. What uses an entry of one records that entry itself."""
    lines = path.read_bytes().splitlines(keepends=True)
    for node in reversed(_parse(path).body if path.suffix == ".py" else []):
        if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "NameTable":
            del lines[node.lineno - 1 : node.end_lineno]
    return hashlib.sha256(b"".join(lines)).hexdigest()


@cache
def _parse(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())
