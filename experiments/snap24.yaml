about: Table 3's SNAP(24) columns on a fresh sample (streams many gigabytes; use a GPU)
time: 100 h
extends: dsc24-skewed-paper
params:
  corpus: snap24
