# After a crash the same command resumes. The workflow has its own lock, which dies with its process.
rerun-incomplete: true
nolock: true
# Keys already cover settings and code.
rerun-triggers: mtime
scheduler: greedy
