"""What stands behind the Snakemake rules: keys, jobs, the cache and the output folder."""
