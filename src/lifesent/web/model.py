"""The workspace's model, kept open and replaced when a lesson or the command changes it, and its predictions."""

import asyncio
import threading
import time
from itertools import chain, islice
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.models import domain_for, folder_of
from lifesent.analysis.predicting import answer_rows
from lifesent.analysis.scoring import Scorer
from lifesent.corpus.review import DEFAULT_DOMAIN
from lifesent.methods.abilities import ScoresTexts
from lifesent.methods.lifelong_linear.text_scorer import COMPILED_AFTER
from lifesent.workspace.database import is_workspace, reading_workspace
from lifesent.workspace.stored_scores import stored_choice

Rows = list[dict[str, Any]]
_Request = tuple[list[str | None], list[str], asyncio.Future[Rows]]
_SMALL_TEXTS, _SMALL_CHARACTERS = 20, 10_000
"""So little is scored in the event loop, as handing it to a thread would take longer."""
_BUSY_AFTER = 100
"""The requests after which the compiled loops are loaded. Those who only use the pages are spared their memory."""
_TRUSTED_SECONDS = 1.0
"""Looking at the workspace takes longer than a prediction, so predictions look only this often."""


class CurrentModel:
    """Threads may share one. `first_choice` holds while the folder is no workspace."""

    def __init__(self, folder: Path, first_choice: ModelChoice) -> None:
        self._folder, self.first_choice = folder, first_choice
        self._opening = threading.Lock()
        self._version: object = None
        self._trusted_until = 0.0
        self.scorer()

    def scorer(self) -> Scorer:
        """As it is at this moment."""
        with self._opening:
            choice = self.choice()
            index = folder_of(choice.model or "packaged") / "model.json"
            version = choice, index.stat().st_mtime_ns if index.exists() else None
            if version != self._version:
                self._scorer, self._version = choice.scorer(None, SILENT), version
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            return self._scorer

    def recent_scorer(self) -> Scorer | None:
        """At once, or None if it is time to look again."""
        return self._scorer if time.monotonic() < self._trusted_until else None

    def expire(self) -> None:
        """Make the next prediction look again."""
        with self._opening:
            self._trusted_until = 0.0

    def choice(self) -> ModelChoice:
        """How it is opened."""
        if not is_workspace(self._folder):
            return self.first_choice
        with reading_workspace(self._folder) as workspace:
            return stored_choice(workspace)


class Predictor:
    """Scores small requests together, as one text takes nearly as long as twenty. For the event loop's thread."""

    def __init__(self, model: CurrentModel) -> None:
        self._model = model
        self._scorer: Scorer | None = None
        self._is_quick, self._requests = False, 0
        self._waiting: list[_Request] = []

    async def scorer(self) -> Scorer:
        """The model that is to answer."""
        scorer = self._model.recent_scorer() or await run_in_threadpool(self._model.scorer)
        if scorer is not self._scorer:
            self._score_waiting()
            self._scorer, self._requests = scorer, 0
            self._is_quick = isinstance(scorer.model, ScoresTexts) and not cascade_of(scorer.model)
        self._requests += 1
        if self._requests == _BUSY_AFTER and isinstance(scorer.model, ScoresTexts):
            threading.Thread(target=scorer.model.expect, args=[COMPILED_AFTER], daemon=True).start()
        return scorer

    async def predict(self, scorer: Scorer, texts: list[str | None], domain: str | None) -> Rows:
        """The rows of `lifesent predict`. `scorer` is what the method of that name has just given."""
        domains = [domain_for(scorer.model, domain) if domain else DEFAULT_DOMAIN] * len(texts)
        is_small = len(texts) <= _SMALL_TEXTS and sum(map(len, filter(None, texts))) <= _SMALL_CHARACTERS
        if not (self._is_quick and is_small):
            return await run_in_threadpool(answer_rows, scorer, texts, domains)
        loop = asyncio.get_running_loop()
        if not self._waiting:
            # It runs after all the requests that have arrived by now, so none of them waits for another to come.
            loop.call_soon(self._score_waiting)
        rows: asyncio.Future[Rows] = loop.create_future()
        self._waiting.append((texts, domains, rows))
        return await rows

    def _score_waiting(self) -> None:
        requests, self._waiting = [request for request in self._waiting if not request[2].cancelled()], []
        if not (requests and self._scorer):
            return
        texts, domains, futures = zip(*requests, strict=True)
        try:
            rows = iter(answer_rows(self._scorer, list(chain(*texts)), list(chain(*domains))))
        except Exception as error:
            for future in futures:
                future.set_exception(error)
            return
        for own, future in zip(texts, futures, strict=True):
            future.set_result(list(islice(rows, len(own))))
