"""How each waiting file will be read. Finding out means reading it through, so the answer is kept."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.web.current_model import CurrentModel
from lifesent.web.faults import as_fault, fault_of
from lifesent.workspace.uploads import MOST_UPLOADS, Upload, preview_upload


class Previews:
    """Threads may share it."""

    def __init__(self, folder: Path, model: CurrentModel) -> None:
        self._folder, self._model = folder, model
        self._kept = lru_cache(MOST_UPLOADS)(self._read)

    def of(self, upload: Upload) -> dict[str, Any]:
        """With an `error` in place of the rows, if `add` would stop."""
        return upload.to_json() | self._kept(upload.path, json.dumps(upload.answers))

    def _read(self, path: Path, answers: str) -> dict[str, Any]:
        try:
            preview = preview_upload(Upload(path, json.loads(answers)), self._model.scorer())
        except LifesentError as error:
            return {"error": fault_of(error, self._folder).model_dump(), "warnings": []}
        warnings = [as_fault(warning, self._folder, "warning").model_dump() for warning in preview["warnings"]]
        return as_json(preview | {"error": None, "warnings": warnings})
