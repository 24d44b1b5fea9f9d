# Which settings score rated pairs best? A corpus of a user's size with no other text, and one change at a time.
# Use after development.yaml.
out: results/experiments/build-defaults
bitexts:
  - { dataset: europarl-fr-en, max_pairs: 50000 }
monolingual: []
methods: [bip, monods, ppdb]
sweep:
  variants:
    - { name: tight, set: { phrases.tight: true } }
    - { name: threshold 0.35, set: { align.threshold: 0.35 } }
    - { name: 3 HMM iterations, set: { align.hmm_iterations: 3 } }
    - { name: no smoothing, set: { mipa.smoothing: false } }
    - { name: width 2, set: { contexts.width: 2 } }
    - { name: exact, set: { monods.exact: true } }
    - { name: PPMI, set: { monods.weighting: ppmi } }
    - { name: exact PPMI, set: { monods.weighting: ppmi, monods.exact: true } }
