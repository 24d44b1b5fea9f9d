rule train_aligner:
    """Train Model 1 and the HMM in both directions, jointly."""
    input:
        tokens=shards_of(rules.tokenise_bitext),
    output:
        plan.keyed("train_aligner", "pairs.parquet", "target_jumps.parquet", "pivot_jumps.parquet"),
    log:
        plan.log("train_aligner"),
    priority: 10
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.align.jobs.train_aligner", "Lower align.max_training_pairs or raise align.prune"),
        settings=setting("align", without=["threshold"]),
    run:
        plan.execute(wildcards.key, threads)


rule align:
    """Link the words of one shard."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        aligner=output_of(rules.train_aligner),
    output:
        plan.keyed("align", "links.parquet"),
    log:
        plan.log("align"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.align.jobs.align"),
        threshold=setting("align.threshold"),
        null_probability=setting("align.null_probability"),
    run:
        plan.execute(wildcards.key, threads)


rule import_links:
    """Check one shard of ready-made links."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        lines=output_of(rules.read_annotations, file=entry("links")),
        links=file(entry("links")),
    output:
        plan.keyed("import_links", "links.parquet"),
    log:
        plan.log("import_links"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.align.jobs.import_links"),
    run:
        plan.execute(wildcards.key, threads)
