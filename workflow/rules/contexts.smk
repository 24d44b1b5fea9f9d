HELD_OUT = computed(lambda scope: scope.experiment.held_out)


rule unigrams:
    """Count the words of the running text."""
    input:
        shards=TEXT,
    output:
        plan.keyed("unigrams", "unigrams.parquet"),
    log:
        plan.log("unigrams"),
    resources:
        mem_mb=plan.memory(per_megabyte=1),
        runtime=plan.minutes(),
    params:
        function=Function("monolingual.contexts.unigrams.count_unigrams", "Set max_lines in `monolingual`"),
    run:
        plan.execute(wildcards.key, threads)


rule count_contexts:
    """Count the words around a list of phrases in one shard."""
    input:
        text=shard_of(given("text")),
        phrases=given("phrases"),
    output:
        plan.keyed("count_contexts", "events.arrow", "occurrences.parquet", temporary=True),
    log:
        plan.log("count_contexts"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("monolingual.contexts.jobs.count_contexts"),
        width=setting("contexts.width"),
        held_out=HELD_OUT,
    run:
        plan.execute(wildcards.key, threads)


rule contexts:
    """Add up the contexts of the phrases that an earlier step lists."""
    input:
        shards=each_text(
            shards_of(rules.count_contexts, text=rules.tokenise_bitext, phrases=given("phrases")),
            shards_of(rules.count_contexts, text=rules.tokenise_monolingual, phrases=given("phrases")),
        ),
        phrases=given("phrases"),
        unigrams=output_of(rules.unigrams),
    output:
        plan.keyed("contexts", "contexts.parquet", "phrases.parquet"),
    log:
        plan.log("contexts"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("monolingual.contexts.jobs.contexts", "Raise lexicon.min_count or lower contexts.width"),
        width=setting("contexts.width"),
    run:
        plan.execute(wildcards.key, threads)
