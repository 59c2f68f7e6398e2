about: TSN's Table III and Figure III on stand-ins for Hotel, Food and Car, over three seeds
time: 8 min
anchors:
  curve: &curve {setting: alone, shares: [0.1, 0.25, 0.5]}
  network: &network {min_count: 2, epochs: 12, patience: 2, min_steps: 100, learning_rate: 0.002}
  teacher: &teacher {features: 8000}
params:
  corpus: chinese3
  seeds: [0, 1, 2]
  vectors: {source: skip-gram, dimensions: 100, epochs: 5}
  methods:
    rnn: *network
    tsn: {<<: *network, teacher_settings: *teacher}
  runs:
    tsn-alone: {method: tsn, <<: *curve}
    rnn-alone: {method: rnn, <<: *curve}
    untaught: {method: tsn, setting: alone, shares: [0.1], overrides: {pi: 0.0}}
    softened: {method: tsn, setting: alone, shares: [0.1], overrides: {temperature: 2.0, teacher_folds: 5}}
    nb-chi2-alone: {method: nb-chi2, <<: *curve, overrides: *teacher}
  evaluation:
    comparisons:
      - [tsn-alone, nb-chi2-alone]
      - [tsn-alone, rnn-alone]
      - [tsn-alone, untaught]
      - [softened, untaught]
