# Chan et al.'s future work: weighted and wider contexts.
# Use after development.yaml.
out: results/experiments/contexts
sweep:
  grid:
    - { setting: monods.weighting, values: [count, ppmi] }
    - { setting: contexts.width, values: [1, 2, 3] }
  variants:
    - { name: exact, set: { monods.exact: true } }
    - { name: exact PPMI, set: { monods.weighting: ppmi, monods.exact: true } }
