RELATION_SOURCES = sources(["swap"], words=WORD_TABLES, models=None)


rule relation_examples:
    """The features of the crowd's pairs, and of the words that share a translation and that WordNet knows."""
    input:
        crowd=dataset("relations", "pairs"),
        wordnet=WORDNET,
        sources=RELATION_SOURCES,
    output:
        plan.keyed("relation_examples", "words.parquet", "crowd.parquet"),
    log:
        plan.log("relation_examples"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.relations.examples.collect_examples"),
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


RELATION_EXAMPLES = joined(output_of(rules.relation_examples), in_slices(output_of(rules.relation_examples)))


rule train_relations:
    """Train the relation model on all examples, and once without each fold's words."""
    input:
        examples=RELATION_EXAMPLES,
    output:
        plan.keyed("train_relations", "models/"),
    log:
        plan.log("train_relations"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.relations.fitting.train_relations"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule crowd_tables:
    """Cross-validate the relations on the pairs of Pavlick et al. 2015."""
    input:
        examples=output_of(rules.relation_examples),
        trained=output_of(rules.train_relations),
        sources=RELATION_SOURCES,
    output:
        plan.keyed("crowd_tables", "crowd-classes.tsv", "crowd-relations.tsv"),
    log:
        plan.log("crowd_tables"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.relations.crowd.measure_on_crowd"),
        scoring=scoring(["swap"]),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule list_antonym_words:
    """Make the lexicon's lists for the words that have an antonym in WordNet."""
    input:
        trained=output_of(rules.train_relations),
        wordnet=WORDNET,
        choices=record(phrases=PHRASE_TABLES, dictionary=DICTIONARY, pool=record(**PROFILE)),
        sources=sources(["swap"], words=WORD_TABLES),
    output:
        plan.keyed("list_antonym_words", "lists.parquet", "words.parquet"),
    log:
        plan.log("list_antonym_words"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.relations.antonyms.list_antonym_words"),
        limits=LIMITS,
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


rule antonym_table:
    """Count the antonyms in the top 10 of those lists."""
    input:
        listed=output_of(rules.list_antonym_words),
    output:
        plan.keyed("antonym_table", "opposites.tsv"),
    log:
        plan.log("antonym_table"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.relations.antonyms.antonym_table"),
        min_swap=setting("lexicon.min_swap"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


# As `build` makes a lexicon. The pretrained `swap` would not be held out, since it has seen WordNet.
AS_BUILT = {"phrases.tight": "pivot", "judgments": [], "swap.pretrained": False}
RELATION_RESULTS = varied(
    AS_BUILT,
    joined(output_of(rules.train_relations), output_of(rules.crowd_tables), output_of(rules.antonym_table)),
)
