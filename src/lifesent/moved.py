"""Modules that a release's docs named, and that have moved since. They still import from where they were."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "lifesent.corpus.public": "lifesent.research.corpora",
    "lifesent.corpus.public.table": "lifesent.research.corpora.catalogue",
    "lifesent.corpus.readers": "lifesent.reading",
    "lifesent.corpus.readers.reviews": "lifesent.reading.reviews",
    "lifesent.methods.language": "lifesent.text.language.foreign",
}


class MovedModules:
    """An import hook that makes each old name a module that holds the public names of the new one."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        moved = import_module(MOVED[module.__name__])
        vars(module).update({name: value for name, value in vars(moved).items() if not name.startswith("_")})


sys.meta_path.append(MovedModules())
