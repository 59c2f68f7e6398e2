from pathlib import Path

from lifesent.report.build import build_report
from stages.common import run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch("speed", [params.report.speed])
    out = Path("reports") / params.corpus
    build_report(params.corpus, params.metrics, params.run_folders, params.layout.prepared, params.report, out)


if __name__ == "__main__":
    run_stage(main)
