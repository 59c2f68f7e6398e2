"""Where each stage leaves its output."""

from dataclasses import dataclass
from pathlib import Path

from lifesent.corpus.tables import CorpusFolder
from lifesent.storage.file_names import file_stem


@dataclass(frozen=True)
class BuildLayout:
    """One corpus's folder of stage outputs."""

    root: Path

    @property
    def source(self) -> CorpusFolder:
        return CorpusFolder(self.root / "source")

    @property
    def prepared(self) -> CorpusFolder:
        return CorpusFolder(self.root / "prepared")

    def bayes(self, domain: str) -> Path:
        return self.root / "bayes" / file_stem(domain)

    def counts(self, fold: int, domain: str) -> Path:
        return self.bayes(domain) / f"fold-{fold}"

    def patterns(self, fold: int) -> Path:
        return self.root / "patterns" / f"fold-{fold}.json"

    def knowledge(self, fold: int) -> Path:
        return self.root / "knowledge" / f"fold-{fold}"

    def vectors(self, fold: int, domain: str | None = None) -> Path:
        return self.root / "vectors" / f"fold-{fold}" / ("corpus" if domain is None else file_stem(domain))

    def code(self, stage: str) -> Path:
        return self.root / "code" / f"{stage}.json"

    def traces(self, method: str) -> Path:
        return self.root / "inputs" / method

    def run(self, name: str) -> Path:
        return self.root / "runs" / name
