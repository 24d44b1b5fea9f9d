__use_yte__: true
__definitions__:
  - from parapivot.workflow.arguments import check_config_arguments
  - check_config_arguments()
# After a crash the same command resumes. A step's output appears whole or not at all, so none is ever
# incomplete; and the workflow has its own lock, which dies with its process.
ignore-incomplete: true
nolock: true
# Keys already cover settings and code.
rerun-triggers: mtime
scheduler: greedy
# A rule's `run` only hands its job to a worker process, so Snakemake need not start itself again for it.
force-use-threads: true
