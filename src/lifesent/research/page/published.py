"""What the two papers report, in percent. No figure here is our measurement."""

from typing import NamedTuple

from lifesent.research.results.pairs import CARRIED


class Score(NamedTuple):
    accuracy: float
    f1: float


class BlanRow(NamedTuple):
    """A row of the BLAN paper's Table 3. Its F1 is the negative class's."""

    title: str
    lifelong_setting: str
    """The setting that gives its lifelong columns."""
    figures: tuple[float, ...]

    def score(self, corpus: str, *, lifelong: bool) -> Score:
        start = 4 * lifelong + 2 * (AMAZON, SNAP).index(corpus)
        return Score(*self.figures[start : start + 2])


AMAZON, SNAP = "Amazon(20)", "SNAP(24)"
BLAN_HIDDEN_SIZE = 300
CAMERA_REVIEW = "I bought this camera last month. It works good although a little heavy. Would recommend this."

# Accuracy and F1 on Amazon(20), then on SNAP(24): first non-lifelong, then lifelong.
BLAN_TABLE = {
    "nb": BlanRow("NB", "pooled", (85.29, 47.68, 81.99, 38.49, 82.51, 53.01, 79.26, 37.17)),
    "nbsvm-uni": BlanRow("NBSVM-uni", "pooled", (88.04, 49.31, 92.31, 44.46, 91.07, 67.25, 93.07, 57.30)),
    "nbsvm-bi": BlanRow("NBSVM-bi", "pooled", (85.54, 28.80, 91.27, 31.15, 90.52, 64.59, 93.89, 61.53)),
    "conv-grnn": BlanRow("Conv-GRNN", "pooled", (87.68, 54.97, 92.23, 50.63, 91.39, 72.77, 93.39, 64.75)),
    "lstm-grnn": BlanRow("LSTM-GRNN", "pooled", (85.43, 35.83, 92.43, 47.27, 91.64, 70.39, 93.88, 61.53)),
    "han": BlanRow("HAN", "pooled", (86.57, 47.83, 93.01, 56.06, 91.17, 68.90, 93.94, 66.05)),
    "llv": BlanRow("LLV", "knowledge", (87.12, 40.85, 90.98, 30.38, 86.98, 48.02, 90.76, 31.10)),
    "lsc": BlanRow("LSC", "knowledge", (87.71, 46.95, 91.01, 33.59, 88.75, 58.62, 90.94, 41.81)),
    "lnb": BlanRow("LNB", "knowledge", (86.92, 47.18, 91.97, 39.86, 88.69, 61.25, 91.74, 43.25)),
    "srk": BlanRow("SRK", "knowledge", (85.43, 45.23, 90.44, 40.69, 87.25, 60.46, 90.57, 57.63)),
    "nblan": BlanRow("nBLAN", "pooled", (86.67, 50.00, 87.12, 56.17, 91.50, 71.07, 93.80, 66.76)),
    "blan": BlanRow("BLAN", "knowledge", (88.66, 60.78, 93.13, 57.88, 92.38, 74.78, 94.65, 69.66)),
}


class TableLine(NamedTuple):
    """A line of our Table 3, which has more than the paper's: BLAN is read in two ways, and our methods join it."""

    title: str
    method: str
    kind: str
    """The setting of its lifelong columns, or CARRIED."""
    in_paper: bool = True
    has_alone: bool = True

    @property
    def setting(self) -> str:
        return "knowledge" if self.kind == CARRIED else self.kind

    def published(self, corpus: str, kind: str) -> Score | None:
        return BLAN_TABLE[self.method].score(corpus, lifelong=kind != "alone") if self.in_paper else None


TABLE_3_LINES = [
    *(TableLine(row.title, method, row.lifelong_setting) for method, row in BLAN_TABLE.items() if method != "blan"),
    TableLine("BLAN, fresh weights", "blan", "knowledge"),
    TableLine("BLAN, carried weights", "blan", CARRIED, has_alone=False),
    TableLine("nBLAN, carried weights (control)", "nblan", CARRIED, in_paper=False, has_alone=False),
    TableLine("HAN, carried weights (control)", "han", CARRIED, in_paper=False, has_alone=False),
    TableLine("BLAN, pooled text (our variant)", "blan", "pooled", in_paper=False, has_alone=False),
    TableLine("lifelong-linear (ours)", "lifelong-linear", "knowledge", in_paper=False),
    TableLine("lifelong-encoder (ours)", "lifelong-encoder", "knowledge", in_paper=False),
]

TSN_METHODS = {"nb-chi2": "Bayes", "rnn": "RNN", "tsn": "TSN"}
TSN_TABLE = {
    "hotel": {"nb-chi2": Score(63.1, 43.49), "rnn": Score(86.2, 85.47), "tsn": Score(87.0, 87.52)},
    "car": {"nb-chi2": Score(90.14, 90.38), "rnn": Score(96.2, 95.97), "tsn": Score(95.8, 95.46)},
    "food": {"nb-chi2": Score(63.1, 43.49), "rnn": Score(87.2, 87.35), "tsn": Score(87.0, 86.87)},
}
"""The TSN paper's Table III. Its F1 is the positive class's."""

TSN_MISPRINTED = TSN_TABLE["hotel"]["nb-chi2"]
"""It gives Bayes these same scores on Hotel and on Food."""
