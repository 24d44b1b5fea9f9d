# The alignment threshold trades coverage against noise.
# Use after development.yaml.
out: results/experiments/threshold
methods: [bip, ppdb]
sweep:
  grid:
    - { setting: align.threshold, values: [0.2, 0.35, 0.5, 0.7] }
