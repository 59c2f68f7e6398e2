from lifesent.research.jobs.build_vectors import build_vectors
from stages.common import located, run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch(params, "vectors")
    build_vectors(params.layout, params.folds, located(params.vectors), params.compute)


if __name__ == "__main__":
    run_stage(main)
