# How much does more bitext help?
# Use after development.yaml.
out: results/experiments/bitext-size
methods: [bip, ppdb]
sweep:
  variants:
    - { name: 20k pairs, set: { bitexts: [{ dataset: europarl-fr-en, max_pairs: 20000 }] } }
    - { name: 60k pairs, set: { bitexts: [{ dataset: europarl-fr-en, max_pairs: 60000 }] } }
    - { name: all 2M pairs, set: { bitexts: [{ dataset: europarl-fr-en }] } }
