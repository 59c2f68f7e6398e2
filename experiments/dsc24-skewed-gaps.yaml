about: Why NBSVM-bi and LLV fall short of the paper on the stand-in
time: 2 min
extends: dsc24-skewed
params:
  vectors: {source: none}
  runs:
    nbsvm-bi-beta-1-pooled: {method: nbsvm-bi, setting: pooled, overrides: {beta: 1.0}}
    nbsvm-bi-beta-1-alone: {method: nbsvm-bi, setting: alone, overrides: {beta: 1.0}}
    llv-past-2: {method: llv, setting: knowledge, past_domains: 2}
