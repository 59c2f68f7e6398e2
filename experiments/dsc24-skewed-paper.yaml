about: The stand-in with all twelve methods, at the paper's sizes (a 2 GB download; use a GPU)
time: 30 h
extends: amazon20-paper
anchors:
  cut: &cut {min_count: 5}
params:
  corpus: dsc24-skewed
  folds: [0]
  bayes: *cut
  vectors: *cut
  methods:
    nb: *cut
    llv: *cut
    lsc: *cut
    lnb: *cut
    nbsvm-uni: *cut
    nbsvm-bi: *cut
    conv-grnn: *cut
    lstm-grnn: *cut
    han: *cut
    nblan: *cut
    blan: *cut
