"""One thin script a stage: read the parameters, call the library, write the outputs."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]

# A queued experiment must import its own copy of the library, not the live one that is installed.
sys.path.insert(0, str(_ROOT / "src"))
os.environ.setdefault("LIFESENT_CACHE", str(Path(os.environ.get("DVC_ROOT", _ROOT)) / ".cache"))

if not all(map(find_spec, ("pydantic", "pyarrow", "ruamel"))):
    sys.exit(f"{sys.executable} lacks lifesent's libraries. Use ./run, or activate them first: . .venv/bin/activate")
