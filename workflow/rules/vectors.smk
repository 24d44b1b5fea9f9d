rule train_vectors:
    """Train CBOW vectors."""
    input:
        upstream("train_vectors"),
    output:
        plan.output("train_vectors"),
    log:
        plan.log("train_vectors"),
    priority: 1  # long and in one thread, so it should run beside the shards
    threads: int(config["vectors"]["workers"])
    resources:
        mem_mb=memory("train_vectors"),
        runtime=minutes("train_vectors"),
    shell:
        RUN


rule import_vectors:
    """Read word2vec or GloVe vectors."""
    input:
        upstream("import_vectors"),
    output:
        plan.output("import_vectors"),
    log:
        plan.log("import_vectors"),
    resources:
        mem_mb=memory("import_vectors"),
        runtime=minutes("import_vectors"),
    shell:
        RUN
