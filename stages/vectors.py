from lifesent.pipeline.vectors import build_vectors
from stages.common import run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch("vectors", [params.vectors.path])
    build_vectors(params.layout, params.folds, params.vectors, params.compute)


if __name__ == "__main__":
    run_stage(main)
