from lifesent.storage.atomic import write_json
from stages.common import run_stage
from stages.params import Params
from stages.traces import run_traces


def main(params: Params) -> None:
    for file, trace in run_traces(params, only_reviews=False).items():
        write_json(file, trace)


if __name__ == "__main__":
    run_stage(main)
