about: Table 3 on Amazon(20) at the paper's sizes, H = 300 on tuned GloVe.840B vectors (a 2 GB download; use a GPU)
time: 10 h
extends: amazon20
anchors:
  paper: &paper {hidden: 300, tune_vectors: true}
params:
  vectors: {source: glove}
  methods:
    conv-grnn: *paper
    lstm-grnn: *paper
    han: *paper
    nblan: *paper
    blan: *paper
    srk: {hidden: 300}
