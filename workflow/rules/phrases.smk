SMALLER_TABLE = "Set phrases.tight or lower phrases.max_length"
# More text is spilled in more buckets, so that adding up one of them takes no more memory.
BUCKETS = computed(lambda scope: max(64, int(scope.megabytes / 10) + 1))
SPILLS = ["targets.arrow", "pivots.arrow", "pivot_ids.arrow", "pairs.arrow", "occurrences.arrow"]


rule count_words:
    """Count one shard's word links."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        links=links(shard_of),
    output:
        plan.keyed("count_words", *SPILLS, temporary=True),
    log:
        plan.log("count_words"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.count_words"),
    run:
        plan.execute(wildcards.key, threads)


rule word_table:
    """Add up the word links."""
    input:
        shards=shards_of(rules.count_words),
    output:
        plan.keyed("word_table", "targets.parquet", "pivots.parquet", "pairs.parquet"),
    log:
        plan.log("word_table"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.word_table"),
    run:
        plan.execute(wildcards.key, threads)


rule count_phrases:
    """Extract and count one shard's phrase pairs."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        links=links(shard_of),
        words=output_of(rules.word_table),
    output:
        plan.keyed("count_phrases", *SPILLS, temporary=True),
    log:
        plan.log("count_phrases"),
    resources:
        mem_mb=plan.memory(per_megabyte=60),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.count_phrases"),
        phrases=setting("phrases"),
        buckets=BUCKETS,
    run:
        plan.execute(wildcards.key, threads)


rule phrase_table:
    """Add up the phrase pairs."""
    input:
        shards=shards_of(rules.count_phrases),
    output:
        plan.keyed("phrase_table", "targets.parquet", "pivots.parquet", "pairs.parquet"),
    log:
        plan.log("phrase_table"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.phrase_table", SMALLER_TABLE),
    run:
        plan.execute(wildcards.key, threads)


rule count_labelled:
    """Count one shard's phrase pairs under their syntactic labels."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        links=links(shard_of),
        parses=parses(shard_of),
    output:
        plan.keyed("count_labelled", *SPILLS, temporary=True),
    log:
        plan.log("count_labelled"),
    resources:
        mem_mb=plan.memory(per_megabyte=60),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.count_labelled"),
        phrases=setting("phrases"),
        buckets=BUCKETS,
    run:
        plan.execute(wildcards.key, threads)


rule labelled_table:
    """Add up the labelled phrase pairs."""
    input:
        shards=shards_of(rules.count_labelled),
    output:
        plan.keyed("labelled_table", "targets.parquet", "pivots.parquet", "pairs.parquet"),
    log:
        plan.log("labelled_table"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("translation.phrases.jobs.phrase_table", SMALLER_TABLE),
    run:
        plan.execute(wildcards.key, threads)


WORD_TABLES = each_bitext(output_of(rules.word_table))
BITEXT_TABLES = each_bitext(output_of(rules.phrase_table))
PHRASE_TABLES = joined(BITEXT_TABLES, when(setting("dictionaries"), DICTIONARY, otherwise=[]))
LABELLED_TABLES = each_bitext(output_of(rules.labelled_table))
