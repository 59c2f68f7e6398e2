from lifesent.storage.atomic import write_json
from stages.common import run_stage
from stages.params import Params
from stages.traces import code_traces


def main(params: Params) -> None:
    for file, trace in code_traces(params).items():
        write_json(file, trace)


if __name__ == "__main__":
    run_stage(main)
