rule train_aligner:
    """Train Model 1 and the HMM in both directions, jointly."""
    input:
        upstream("train_aligner"),
    output:
        plan.output("train_aligner"),
    log:
        plan.log("train_aligner"),
    priority: 2  # most other jobs wait for it
    threads: cores("train_aligner")
    resources:
        mem_mb=memory("train_aligner"),
        runtime=minutes("train_aligner"),
    shell:
        RUN


rule align:
    """Link the words of one shard."""
    input:
        upstream("align"),
    output:
        plan.output("align"),
    log:
        plan.log("align"),
    threads: cores("align")
    resources:
        mem_mb=memory("align"),
        runtime=minutes("align"),
    shell:
        RUN


rule import_links:
    """Check one shard of ready-made links."""
    input:
        upstream("import_links"),
    output:
        plan.output("import_links"),
    log:
        plan.log("import_links"),
    resources:
        mem_mb=memory("import_links"),
        runtime=minutes("import_links"),
    shell:
        RUN
