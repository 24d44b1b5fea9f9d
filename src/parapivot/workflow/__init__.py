"""From a config to keyed stages, and running them. Snakemake schedules; the rules hold no logic."""
