METHODS = computed(lambda scope: scope.experiment.methods)
HAS_SWAP = computed(lambda scope: "swap" in scope.experiment.methods)
POOL = record(**PROFILE, wordnet=SWAP_WORDNET)
CHOICES = record(
    phrases=PHRASE_TABLES,
    dictionary=DICTIONARY,
    pool=when(HAS_SWAP, POOL),
    expressions=when(setting("lexicon.max_entries"), EXPRESSIONS),
)
LIMITS = record(
    min_count=setting("lexicon.min_count"),
    min_candidate_count=setting("lexicon.min_candidate_count"),
    top=setting("lexicon.top"),
    max_entries=setting("lexicon.max_entries"),
    only_lemmas=setting("lexicon.only_lemmas"),
)
EXAMPLES = joined(
    setting("lexicon.always"),
    *(setting(f"evaluation.examples.{name}") for name in ("table1", "table2", "figure1", "words")),
)


rule candidates:
    """For one shard of the frequent phrases, find the best paraphrases by equation 4, and each word's pool."""
    input:
        choices=CHOICES,
    output:
        plan.keyed("candidates", "entries.parquet", "phrases.parquet", "pairs.parquet", "limits.json"),
    log:
        plan.log("candidates"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(per_megabyte=40),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.candidates.candidates"),
        limits=LIMITS,
        always=when(setting("lexicon.max_entries"), EXAMPLES, otherwise=[]),
    run:
        plan.execute(wildcards.key, threads)


# Each of these shards reads the whole table, so there are fewer than of the text, and hardly any for few entries.
LEXICON_SHARD_SIZE = when(setting("lexicon.max_entries"), 100, otherwise=4)
CANDIDATES = shards_of(rules.candidates, larger=LEXICON_SHARD_SIZE)


rule lexicon_phrases:
    """List the phrases of all shards, whose contexts are then counted."""
    input:
        candidates=CANDIDATES,
    output:
        plan.keyed("lexicon_phrases", "phrases.parquet"),
    log:
        plan.log("lexicon_phrases"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.candidates.lexicon_phrases", "Raise lexicon.min_count"),
    run:
        plan.execute(wildcards.key, threads)


LEXICON_CONTEXTS = output_of(rules.contexts, phrases=output_of(rules.lexicon_phrases))


rule signatures:
    """Sign the lexicon's phrases by online LSH."""
    input:
        contexts=LEXICON_CONTEXTS,
        unigrams=output_of(rules.unigrams),
    output:
        plan.keyed("signatures", "signatures.parquet"),
    log:
        plan.log("signatures"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("monolingual.signatures.jobs.signatures", "Lower monods.bits or raise lexicon.min_count"),
        weighting=setting("monods.weighting"),
        bits=setting("monods.bits"),
        pool=setting("monods.pool"),
        width=setting("contexts.width"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)
