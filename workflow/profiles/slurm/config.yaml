# snakemake --profile workflow/profiles/slurm --configfile ...
# Each rule asks for memory and time by the size of its input. Add your site's account and partition with
# --default-resources slurm_account=... slurm_partition=...
executor: slurm
jobs: 100
cores: 8 # the most threads for one job
retries: 2 # each with twice the memory and time, up to resources.memory_mb
latency-wait: 60
slurm-status-command: squeue # works without the accounting database
