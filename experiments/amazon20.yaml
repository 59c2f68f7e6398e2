about: The headline rows on Amazon(20), and Table 3's methods without a network, on five replicates
time: 90 min
anchors:
  # The BLAN paper's frequency cut-off, and the stop list of its first author's code.
  counting: &counting {stop_words: lnb, min_count: 3}
  carried: &carried
    setting: knowledge
    labels: [20, 100]
    overrides: {carry_weights: true, tune_vectors: true, epochs: 6, patience: 2, min_steps: 0}
params:
  corpus: amazon20
  folds: [0, 1, 2, 3, 4]
  vectors: {source: encoder, dimensions: 300}
  methods:
    nb: *counting
    llv: *counting
    lsc: *counting
    lnb: *counting
    nbsvm-uni: {min_count: 3}
    nbsvm-bi: {min_count: 3}
  # The slowest come first, which keeps all cores busy to the end.
  runs:
    blan-carried: {method: blan, <<: *carried}
    nblan-carried: {method: nblan, <<: *carried}
    blan-knowledge: {method: blan, setting: knowledge}
    han-pooled: {method: han, setting: pooled, overrides: {epochs: 10, patience: 2}}
    lifelong-encoder-adapted: {method: lifelong-encoder, setting: knowledge, overrides: {adapter: reviews-1}}
    lifelong-encoder-knowledge: {method: lifelong-encoder, setting: knowledge, labels: [0, 20, 100]}
    lifelong-linear-knowledge: {method: lifelong-linear, setting: knowledge, labels: [0, 20, 100]}
    lifelong-linear-alone: {method: lifelong-linear, setting: alone, labels: [20, 100]}
    lsc-knowledge: {method: lsc, setting: knowledge}
    lsc-alone: {method: lsc, setting: alone}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled, overrides: {tune_threshold: true}}
    tfidf-svm-alone: {method: tfidf-svm, setting: alone}
    lnb-knowledge: {method: lnb, setting: knowledge, orders: 5}
    lnb-alone: {method: lnb, setting: alone}
    llv-knowledge: {method: llv, setting: knowledge, orders: 5}
    llv-alone: {method: llv, setting: alone}
    nbsvm-bi-pooled: {method: nbsvm-bi, setting: pooled}
    nbsvm-bi-alone: {method: nbsvm-bi, setting: alone}
    nbsvm-uni-pooled: {method: nbsvm-uni, setting: pooled}
    nbsvm-uni-alone: {method: nbsvm-uni, setting: alone}
    nb-pooled: {method: nb, setting: pooled}
    nb-alone: {method: nb, setting: alone}
    majority-alone: {method: majority, setting: alone}
  # Only the pairs that a claim rests on, since Holm's correction is over all of them.
  evaluation:
    comparisons:
      - [blan-carried, nblan-carried]
      - [blan-carried, blan-knowledge]
      - [blan-carried, han-pooled]
      - [blan-carried, lsc-knowledge]
      - [blan-carried, lnb-knowledge]
      - [blan-carried, llv-knowledge]
      - [blan-carried, nbsvm-uni-pooled]
      - [blan-carried, tfidf-svm-pooled]
      - [lifelong-linear-knowledge, blan-carried]
      - [lifelong-linear-knowledge, tfidf-svm-pooled]
      - [lifelong-linear-knowledge, lifelong-linear-alone]
      - [lifelong-encoder-knowledge, lifelong-linear-knowledge]
      - [lifelong-encoder-adapted, lifelong-encoder-knowledge]
      - [lsc-knowledge, lsc-alone]
      - [lnb-knowledge, lnb-alone]
      - [llv-knowledge, llv-alone]
      - [nbsvm-bi-pooled, nbsvm-bi-alone]
      - [nbsvm-uni-pooled, nbsvm-uni-alone]
      - [nb-pooled, nb-alone]
