# How many bits, and how large a pool, does LSH need?
# Use after development.yaml.
out: results/experiments/lsh
sweep:
  grid:
    - { setting: monods.bits, values: [32, 128, 512, 2048] }
    - { setting: monods.pool, values: [100, 10000, 1000000] }
  variants:
    - { name: exact, set: { monods.exact: true } }
