from lifesent.research.jobs.download import download
from stages.common import located, run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch(params, "corpus")
    download(located(params.entry.source), params.corpus, params.layout.source)


if __name__ == "__main__":
    run_stage(main)
