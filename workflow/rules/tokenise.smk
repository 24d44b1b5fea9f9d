rule tokenise_bitext:
    """Turn one shard of a bitext into integer arrays."""
    input:
        segments=SEGMENTS,
    output:
        plan.keyed("tokenise_bitext", "target/sentences.parquet", "pivot/sentences.parquet", "sentences.parquet"),
    log:
        plan.log("tokenise_bitext"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("corpus.tokenise.jobs.tokenise_bitext"),
        languages=computed(lambda scope: [scope.config.language, scope.entry.pivot_language or ""]),
        tokenized=entry("tokenized"),
        max_length=setting("corpus.max_sentence_length"),
    run:
        plan.execute(wildcards.key, threads)


rule tokenise_monolingual:
    """Turn one shard of monolingual text into integer arrays."""
    input:
        lines=output_of(rules.read_monolingual),
    output:
        plan.keyed("tokenise_monolingual", "target/sentences.parquet"),
    log:
        plan.log("tokenise_monolingual"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("corpus.tokenise.jobs.tokenise_monolingual"),
        language=setting("language"),
        tokenized=computed(lambda scope: scope.entry.tokenized or scope.entry.format != "text"),
    run:
        plan.execute(wildcards.key, threads)


TEXT = each_text(shards_of(rules.tokenise_bitext), shards_of(rules.tokenise_monolingual))
