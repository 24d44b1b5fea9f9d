rule train_vectors:
    """Train CBOW vectors."""
    input:
        text=TEXT,
    output:
        plan.keyed("train_vectors", "vectors.parquet"),
    log:
        plan.log("train_vectors"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(per_megabyte=1),
        runtime=plan.minutes(per_megabyte=0.1),
    params:
        function=Function(
            "monolingual.vectors.training.train_vectors", "Raise vectors.min_count or lower vectors.dimensions"
        ),
        settings=setting("vectors"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule import_vectors:
    """Read word2vec or GloVe vectors."""
    input:
        file=file(setting("vectors.file")),
    output:
        plan.keyed("import_vectors", "vectors.parquet"),
    log:
        plan.log("import_vectors"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("monolingual.vectors.files.import_vectors", "Give vectors.file fewer words"),
    run:
        plan.execute(wildcards.key, threads)


VECTORS = when(setting("vectors.file"), output_of(rules.import_vectors), otherwise=output_of(rules.train_vectors))
