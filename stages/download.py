from pathlib import Path

from lifesent.addresses import resolve
from lifesent.corpus.tables import write_source
from lifesent.research.corpora.catalogue import published_orders, read_public
from stages.common import located, logger, run_stage, watch
from stages.params import Params


def main(params: Params) -> None:
    watch(params, "corpus")
    source = located(params.entry.source)
    if source.public:
        reviews = read_public(source.public, sample=source.sample, seed=source.seed)
    else:
        reviews = resolve(source.reader)(Path(str(source.path)), source.options, params.corpus)
    counts = write_source(reviews, params.layout.source)
    if source.public:
        params.layout.source.write_orders(published_orders(source.public))
    logger.info("%d reviews in %d domains", sum(counts.values()), len(counts))


if __name__ == "__main__":
    run_stage(main)
