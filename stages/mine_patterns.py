from lifesent.research.jobs.knowledge import mine_patterns
from stages.common import run_stage
from stages.params import Params


def main(params: Params) -> None:
    mine_patterns(params.layout, params.folds, params.patterns)


if __name__ == "__main__":
    run_stage(main)
