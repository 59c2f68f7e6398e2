from lifesent.pipeline.trace import trace
from lifesent.storage.atomic import write_json
from stages.common import run_stage
from stages.params import Params


def main(params: Params) -> None:
    for name, run in params.runs.items():
        inputs = trace(params.layout, run.method, params.settings(name), run.folds or params.folds)
        write_json(params.layout.trace(name), inputs)


if __name__ == "__main__":
    run_stage(main)
