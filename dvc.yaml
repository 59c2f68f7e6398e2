# Each stage lists the modules that it imports; tests/pipeline/test_dependencies.py keeps the lists exact.
stages:
  download:
    desc: Fetch or read the corpus, one table a domain.
    cmd: python -m stages.download
    deps:
      - data/starter/reviews.csv
      - data/linked/corpus
      - stages/download.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus
      - src/lifesent/errors.py
      - src/lifesent/pipeline/download.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/names.py
    params:
      - corpora.${corpus}.source
    outs:
      - data/build/${corpus}/source

  preprocess:
    desc: Split into sentences and tokens, and assign each review to a tenth.
    cmd: python -m stages.preprocess
    deps:
      - data/build/${corpus}/source
      - stages/preprocess.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/download.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/preprocess.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/memo.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/tokenizer.py
      - src/lifesent/text/wordnet.py
    params:
      - corpora.${corpus}.text
      - split
    outs:
      - data/build/${corpus}/prepared

  fit_bayes:
    desc: Count each domain's words (Eq. 1).
    cmd: python -m stages.fit_bayes
    deps:
      - data/build/${corpus}/prepared
      - stages/fit_bayes.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/knowledge/base.py
      - src/lifesent/knowledge/counting.py
      - src/lifesent/knowledge/counts.py
      - src/lifesent/knowledge/patterns.py
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/bayes.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/memo.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/vocabulary.py
    params:
      - folds
      - bayes
    outs:
      - data/build/${corpus}/bayes

  mine_patterns:
    desc: Find the words whose polarity is frequent among each target's past domains.
    cmd: python -m stages.mine_patterns
    deps:
      - data/build/${corpus}/bayes
      - stages/mine_patterns.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/knowledge/base.py
      - src/lifesent/knowledge/counting.py
      - src/lifesent/knowledge/counts.py
      - src/lifesent/knowledge/patterns.py
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/bayes.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/pipeline/patterns.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/memo.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/vocabulary.py
    params:
      - folds
      - patterns
    outs:
      - data/build/${corpus}/patterns

  assemble_knowledge:
    desc: Build the knowledge base (Eq. 2) and its table of words.
    cmd: python -m stages.assemble_knowledge
    deps:
      - data/build/${corpus}/bayes
      - data/build/${corpus}/patterns
      - stages/assemble_knowledge.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/knowledge/base.py
      - src/lifesent/knowledge/counting.py
      - src/lifesent/knowledge/counts.py
      - src/lifesent/knowledge/patterns.py
      - src/lifesent/knowledge/table.py
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/bayes.py
      - src/lifesent/pipeline/knowledge.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/memo.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/vocabulary.py
    params:
      - folds
    outs:
      - data/build/${corpus}/knowledge

  vectors:
    desc: Train or load word vectors for the words of the training reviews.
    cmd: python -m stages.vectors
    deps:
      - data/build/${corpus}/prepared
      - data/linked/vectors
      - stages/vectors.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/download.py
      - src/lifesent/corpus/public/pins.py
      - src/lifesent/corpus/public/pins.toml
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/knowledge/counting.py
      - src/lifesent/knowledge/counts.py
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/pipeline/vectors.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/pretrained.py
      - src/lifesent/text/vector_files.py
      - src/lifesent/text/vectors.py
      - src/lifesent/text/vocabulary.py
    params:
      - folds
      - vectors
    outs:
      - data/build/${corpus}/vectors

  trace_inputs:
    desc: Record the code, knowledge and vectors that each run reads, so that it depends on no others.
    cmd: python -m stages.trace_inputs
    deps:
      - data/build/${corpus}/knowledge
      - data/build/${corpus}/vectors
      - stages/trace_inputs.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/download.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/evaluation/inputs.py
      - src/lifesent/evaluation/protocol.py
      - src/lifesent/evaluation/runs.py
      - src/lifesent/evaluation/scores.py
      - src/lifesent/knowledge/attention.py
      - src/lifesent/knowledge/base.py
      - src/lifesent/knowledge/counts.py
      - src/lifesent/knowledge/patterns.py
      - src/lifesent/methods
      - src/lifesent/parallel.py
      - src/lifesent/pipeline/jobs.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/pipeline/trace.py
      - src/lifesent/pipeline/training.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/memo.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/pretrained.py
      - src/lifesent/text/tokenizer.py
      - src/lifesent/text/vectors.py
      - src/lifesent/text/vocabulary.py
      - src/lifesent/text/wordnet.py
    params:
      - folds
      - runs
      - methods.tsn.teacher
    outs:
      - data/build/${corpus}/inputs

  train:
    foreach: ${runs}
    do:
      cmd: python -m stages.train ${key}
      deps:
        - data/build/${corpus}/prepared
        - data/build/${corpus}/inputs/${key}.json
        - stages/train.py
        - requirements.txt
      params:
        - corpora.${corpus}.text
        - folds
        - seeds
        - methods.${item.method}
        - runs.${key}
      outs:
        - data/build/${corpus}/runs/${key}

  evaluate:
    desc: Score and compare the runs.
    cmd: python -m stages.evaluate
    deps:
      - data/build/${corpus}/runs
      - data/build/${corpus}/prepared
      - data/linked/predictions
      - stages/evaluate.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/download.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/evaluation/bootstrap.py
      - src/lifesent/evaluation/evaluate.py
      - src/lifesent/evaluation/external.py
      - src/lifesent/evaluation/pairs.py
      - src/lifesent/evaluation/predictions.py
      - src/lifesent/evaluation/rows.py
      - src/lifesent/evaluation/runs.py
      - src/lifesent/evaluation/scores.py
      - src/lifesent/evaluation/settings.py
      - src/lifesent/evaluation/sheets.py
      - src/lifesent/evaluation/transfer.py
      - src/lifesent/methods/contract.py
      - src/lifesent/methods/table.py
      - src/lifesent/pipeline/layout.py
      - src/lifesent/pipeline/manifest.py
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/fingerprint.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/tokenizer.py
      - src/lifesent/text/wordnet.py
    params:
      - corpora.${corpus}
      - split
      - folds
      - seeds
      - bayes
      - patterns
      - vectors
      - runs
      - evaluation
    outs:
      - metrics/${corpus}/summary.json: {cache: false}
      - metrics/${corpus}/results.csv: {cache: false}
      - metrics/${corpus}/scores.csv: {cache: false}
      - metrics/${corpus}/comparisons.csv: {cache: false}
      - metrics/${corpus}/gains.csv: {cache: false}
      - metrics/${corpus}/curves.csv: {cache: false}
      - metrics/${corpus}/curve_comparisons.csv: {cache: false}
      - metrics/${corpus}/transfer.csv: {cache: false}
      - metrics/${corpus}/transfer_matrix.csv: {cache: false}
      - metrics/${corpus}/reliability.csv: {cache: false}
      - metrics/${corpus}/splits.csv: {cache: false}
      - metrics/${corpus}/plot.csv: {cache: false}
      - metrics/${corpus}/manifest.json: {cache: false}

  report:
    desc: Write the HTML page, figures and tables.
    cmd: python -m stages.report
    deps:
      - metrics/${corpus}/results.csv
      - metrics/${corpus}/scores.csv
      - metrics/${corpus}/comparisons.csv
      - metrics/${corpus}/gains.csv
      - metrics/${corpus}/curves.csv
      - metrics/${corpus}/curve_comparisons.csv
      - metrics/${corpus}/transfer.csv
      - metrics/${corpus}/transfer_matrix.csv
      - metrics/${corpus}/reliability.csv
      - metrics/${corpus}/splits.csv
      - data/build/${corpus}/runs
      - data/build/${corpus}/prepared
      - data/linked/speed
      - stages/report.py
      - requirements.txt
      - src/lifesent/config.py
      - src/lifesent/corpus/download.py
      - src/lifesent/corpus/review.py
      - src/lifesent/corpus/splits.py
      - src/lifesent/corpus/tables.py
      - src/lifesent/errors.py
      - src/lifesent/evaluation/bootstrap.py
      - src/lifesent/evaluation/external.py
      - src/lifesent/evaluation/pairs.py
      - src/lifesent/evaluation/predictions.py
      - src/lifesent/evaluation/rows.py
      - src/lifesent/evaluation/runs.py
      - src/lifesent/evaluation/scores.py
      - src/lifesent/evaluation/settings.py
      - src/lifesent/evaluation/sheets.py
      - src/lifesent/evaluation/transfer.py
      - src/lifesent/methods/attention.py
      - src/lifesent/methods/contract.py
      - src/lifesent/methods/table.py
      - src/lifesent/report
      - src/lifesent/storage/atomic.py
      - src/lifesent/storage/bundle.py
      - src/lifesent/storage/cache.py
      - src/lifesent/storage/names.py
      - src/lifesent/text/tokenizer.py
      - src/lifesent/text/wordnet.py
    params:
      - runs
      - report
    outs:
      - reports/${corpus}

metrics:
  - metrics/${corpus}/summary.json

plots:
  - f1_negative:
      template: bar_horizontal
      title: F1 of the negative class
      x: f1_negative
      y:
        metrics/${corpus}/plot.csv: run
  - accuracy:
      template: bar_horizontal
      title: Accuracy
      x: accuracy
      y:
        metrics/${corpus}/plot.csv: run
