about: The stand-in for Table 3's SNAP(24) columns, with pooled nBLAN and BLAN as its only networks
time: 11 min
extends: amazon20
anchors:
  counting: &counting {min_count: 5}
  network: &network {min_count: 5, epochs: 2}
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
    nblan: *network
    blan: *network
  runs:
    blan-pooled: {method: blan, setting: pooled}
    nblan-pooled: {method: nblan, setting: pooled}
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
