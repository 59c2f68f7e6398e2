"""./run report-quality: how good the topics and verdicts of `lifesent report` are, into metrics/report.json."""

import argparse
import json
import warnings
from typing import Any

from lifesent.storage.atomic import write_json
from tools import ROOT
from tools.topic_quality import fetched
from tools.topic_quality.chat import chat
from tools.topic_quality.exports import FILES
from tools.topic_quality.marks import marks
from tools.topic_quality.peers import bertopic
from tools.topic_quality.planted import planted
from tools.topic_quality.product import rules, topics
from tools.topic_quality.reader import reader
from tools.verdict_quality import SHUFFLES, shuffled_alarms, verdicts

RESULTS = ROOT / "metrics/report.json"


def shuffled() -> dict[str, Any]:
    return {"trials": SHUFFLES} | {name: shuffled_alarms(fetched(FILES[name][0])) for name in ("app", "insurer")}


PARTS = {part.__name__: part for part in (topics, reader, marks, chat, rules, bertopic, planted, verdicts, shuffled)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run report-quality")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts
    if not set(parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    warnings.simplefilter("ignore")
    for part in parts or PARTS:
        figures = {part: PARTS[part]()}
        print(json.dumps(figures, indent=2))
        write_json(RESULTS, (json.loads(RESULTS.read_text(encoding="utf-8")) if RESULTS.exists() else {}) | figures)


if __name__ == "__main__":
    main()
