SIGNATURES = when(needs(METHODS, "signatures"), when(setting("monods.exact"), None, output_of(rules.signatures)))
COUNTED_CONTEXTS = when(needs(METHODS, "contexts", "signatures"), LEXICON_CONTEXTS)


rule score_lexicon:
    """Score one shard of the lexicon's pairs by every method."""
    input:
        candidates=shard_of(rules.candidates),
        sources=sources(METHODS, words=WORD_TABLES, contexts=COUNTED_CONTEXTS, signatures=SIGNATURES),
    output:
        plan.keyed("score_lexicon", "scores.parquet", temporary=True),
    log:
        plan.log("score_lexicon"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(per_megabyte=40),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.scoring.score_lexicon"),
        scoring=scoring(METHODS),
        top=setting("lexicon.top"),
    run:
        plan.execute(wildcards.key, threads)


rule gather_entries:
    """Join the shards into one sorted table."""
    input:
        candidates=CANDIDATES,
        scores=shards_of(rules.score_lexicon, larger=LEXICON_SHARD_SIZE),
        phrase_tables=PHRASE_TABLES,
    output:
        plan.keyed("gather_entries", "entries.parquet", "phrases.parquet", "limits.json"),
    log:
        plan.log("gather_entries"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.entries.gather_entries", "Raise resources.shards"),
    run:
        plan.execute(wildcards.key, threads)


DESCRIPTION = record(
    ranking=lambda scope: scope.experiment.ranking,
    min_swap=when(HAS_SWAP, setting("lexicon.min_swap")),
    synthetic=lambda scope: scope.experiment.synthetic,
    pivot_languages=each_bitext(entry("pivot_language")),
    max_length=setting("phrases.max_length"),
    left_out=lambda scope: [name for name in scope.config.methods if name not in scope.experiment.methods],
    settings=scoring(METHODS),
)


rule store_lexicon:
    """Assemble the entries, the profile, all that `score` and `--why` read, and their description."""
    input:
        entries=output_of(rules.gather_entries),
        profile=output_of(rules.profile_text),
        signatures=SIGNATURES,
        sources=sources(METHODS, words=WORD_TABLES, encoder=None),
        bitexts=bitext_folders(),
        checks=each_bitext(output_of(rules.check_bitext)),
    output:
        plan.keyed("store_lexicon", "lexicon.json", "lexicon/"),
    log:
        plan.log("store_lexicon"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.store.store_lexicon"),
        description=DESCRIPTION,
        unread=computed(lambda scope: scope.experiment.unread),
    run:
        plan.execute(wildcards.key, threads)


rule withhold_text:
    """Take from the lexicon what can be passed on without the sentences of its corpus."""
    input:
        lexicon=output_of(rules.store_lexicon),
    output:
        plan.keyed("withhold_text", "lexicon.json", "lexicon/"),
    log:
        plan.log("withhold_text"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.shareable.withhold_text", "Raise lexicon.min_count"),
    run:
        plan.execute(wildcards.key, threads)


rule cut_lexicon:
    """Cut a small lexicon from the full one."""
    input:
        lexicon=output_of(rules.gather_entries),
        candidates=CANDIDATES,
        expressions=when(setting("lexicon.only_lemmas"), None, otherwise=EXPRESSIONS),
        dictionary=DICTIONARY,
    output:
        plan.keyed("cut_lexicon", "lexicon.json", "entries.parquet", "phrases.parquet"),
    log:
        plan.log("cut_lexicon"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.compact.cut_lexicon"),
        description=DESCRIPTION,
        megabytes=setting("lexicon.compact_mb"),
        always=EXAMPLES,
    run:
        plan.execute(wildcards.key, threads)
