rule candidates:
    """Find the best paraphrases, by equation 4, of one shard of the frequent phrases."""
    input:
        phrases=PHRASE_TABLES,
    output:
        plan.keyed("candidates", "phrases.parquet", "pairs.parquet", "limits.json"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(per_megabyte=40),
        runtime=plan.minutes(),
    params:
        function=Function("translation.pivot.jobs.candidates"),
        min_count=setting("lexicon.min_count"),
        min_candidate_count=setting("lexicon.min_candidate_count"),
        top=setting("lexicon.top"),
    run:
        plan.execute(wildcards.key, threads)


# Each of these shards reads the whole table, so there are fewer than of the text.
LEXICON_SHARD_SIZE = 4
CANDIDATES = shards_of(rules.candidates, larger=LEXICON_SHARD_SIZE)


rule lexicon_phrases:
    """List the phrases of all shards, whose contexts are then counted."""
    input:
        candidates=CANDIDATES,
    output:
        plan.keyed("lexicon_phrases", "phrases.parquet"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("translation.pivot.jobs.lexicon_phrases", "Raise lexicon.min_count"),
    run:
        plan.execute(wildcards.key, threads)
