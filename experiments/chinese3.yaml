about: TSN's Table III and Figure III on stand-ins for Hotel, Food and Car, over three seeds
time: 5 min
anchors:
  curve: &curve {setting: alone, shares: [0.1, 0.25, 0.5]}
  network: &network {min_count: 2, epochs: 12, patience: 2, min_steps: 100, learning_rate: 0.002}
params:
  corpus: chinese3
  seeds: [0, 1, 2]
  vectors: {source: skip-gram, dimensions: 100, epochs: 5}
  methods:
    rnn: *network
    tsn: *network
  runs:
    # π and the number of features did best on the validation reviews of chinese3-pi.
    tsn-alone: {method: tsn, <<: *curve, overrides: {pi: 0.5, teacher_settings: {features: 8000}}}
    rnn-alone: {method: rnn, <<: *curve}
    nb-chi2-alone: {method: nb-chi2, <<: *curve, overrides: {features: 8000}}
