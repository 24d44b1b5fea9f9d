# Chan et al.'s future work: weighted and wider contexts.
# Use after development.yaml.
out: results/experiments/contexts
sweep:
  grid:
    - { setting: monods.weighting, values: [count, ppmi] }
    - { setting: contexts.width, values: [1, 2, 3] }
