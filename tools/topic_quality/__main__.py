"""python -m tools.topic_quality: print the measures of one way to find topics, and write nothing."""

import argparse
import json

from tools import ROOT
from tools.topic_quality.exports import DEVELOPMENT, FILES, GROUPS, MANY_PRODUCTS
from tools.topic_quality.product import checkout, complaints_of
from tools.topic_quality.scoring import score, totals


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.topic_quality")
    parser.add_argument("exports", nargs="*", default=["development"], help=f"any of {', '.join([*GROUPS, *FILES])}")
    parser.add_argument("--code", default=str(ROOT), help="a checkout's folder or a Git revision; this one by default")
    parser.add_argument("--accurate", action="store_true")
    parser.add_argument("--held-out-names", action="store_true", help="print held-out exports' names and issues too")
    options = parser.parse_args()
    exports = [export for given in options.exports for export in GROUPS.get(given, [given])]
    if not set(exports) <= set(FILES):
        parser.error(f"choose from {', '.join([*GROUPS, *FILES])}")
    figures = []
    with checkout(options.code) as folder:
        for export in exports:
            complaints = complaints_of(export, folder, accurate=options.accurate)
            figures.append(
                score(export, complaints, names=options.held_out_names or export in DEVELOPMENT + MANY_PRODUCTS)
            )
            print(export, json.dumps(figures[-1], indent=2, ensure_ascii=False), flush=True)
    print("total", json.dumps(totals(figures)))


if __name__ == "__main__":
    main()
