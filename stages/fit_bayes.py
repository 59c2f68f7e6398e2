from lifesent.research.jobs.knowledge import fit_bayes
from stages.common import run_stage
from stages.params import Params


def main(params: Params) -> None:
    fit_bayes(params.layout, params.folds, params.bayes, params.compute)


if __name__ == "__main__":
    run_stage(main)
