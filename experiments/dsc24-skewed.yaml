about: The stand-in for Table 3's SNAP(24) columns, with the networks on a short schedule
time: 35 min
extends: amazon20
anchors:
  counting: &counting {min_count: 5}
  network: &network {min_count: 5, epochs: 2}
  # One domain gives 70 updates an epoch, which at the usual rate only learn the class prior.
  short: &short {epochs: 2, learning_rate: 0.004}
  in_turn: &in_turn {epochs: 2, past_epochs: 1, min_steps: 0}
params:
  corpus: dsc24-skewed
  folds: [0]
  bayes: {min_count: 5}
  vectors: {min_count: 5}
  methods:
    nb: *counting
    llv: *counting
    lsc: *counting
    lnb: *counting
    nbsvm-uni: *counting
    nbsvm-bi: *counting
    conv-grnn: *network
    lstm-grnn: *network
    han: *network
    nblan: *network
    blan: *network
  # The slowest come first, which keeps all cores busy to the end.
  runs:
    srk-knowledge: {method: srk, setting: knowledge, overrides: *in_turn}
    blan-carried: {method: blan, setting: knowledge, overrides: {<<: *in_turn, carry_weights: true, tune_vectors: true}}
    srk-alone: {method: srk, setting: alone, overrides: *short}
    blan-knowledge: {method: blan, setting: knowledge, overrides: *short}
    blan-alone: {method: blan, setting: alone, overrides: *short}
    blan-pooled: {method: blan, setting: pooled}
    nblan-alone: {method: nblan, setting: alone, overrides: *short}
    nblan-pooled: {method: nblan, setting: pooled}
    han-alone: {method: han, setting: alone, overrides: *short}
    han-pooled: {method: han, setting: pooled}
    lstm-grnn-alone: {method: lstm-grnn, setting: alone, overrides: *short}
    lstm-grnn-pooled: {method: lstm-grnn, setting: pooled}
    conv-grnn-alone: {method: conv-grnn, setting: alone, overrides: *short}
    conv-grnn-pooled: {method: conv-grnn, setting: pooled}
    lsc-knowledge: {method: lsc, setting: knowledge}
    lsc-alone: {method: lsc, setting: alone}
    tfidf-svm-pooled: {method: tfidf-svm, setting: pooled}
    tfidf-svm-alone: {method: tfidf-svm, setting: alone}
    lnb-knowledge: {method: lnb, setting: knowledge}
    lnb-alone: {method: lnb, setting: alone}
    llv-knowledge: {method: llv, setting: knowledge}
    llv-alone: {method: llv, setting: alone}
    nbsvm-bi-pooled: {method: nbsvm-bi, setting: pooled}
    nbsvm-bi-alone: {method: nbsvm-bi, setting: alone}
    nbsvm-uni-pooled: {method: nbsvm-uni, setting: pooled}
    nbsvm-uni-alone: {method: nbsvm-uni, setting: alone}
    nb-pooled: {method: nb, setting: pooled}
    nb-alone: {method: nb, setting: alone}
    majority-alone: {method: majority, setting: alone}
