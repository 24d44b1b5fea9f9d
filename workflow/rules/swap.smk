# Training `swap`. Features do not depend on the model that is trained from them.
SWAP_SOURCES = sources(["swap"], models=None)
EVERYDAY = file(required(setting("swap.expressions"), "`swap.expressions` is not set.", "See docs/training.md."))


rule people_examples:
    """The features of the whole lists of the training words and phrases, with the substitutes given as labels."""
    input:
        data=SUBSTITUTE_DATA,
        phrase_data=record(sws=whole_dataset("sws"), multimwa=whole_dataset("multimwa")),
        everyday=EVERYDAY,
        choices=record(phrases=PHRASE_TABLES, dictionary=DICTIONARY, pool=POOL),
        sources=SWAP_SOURCES,
    output:
        plan.keyed("people_examples", "examples.parquet"),
    log:
        plan.log("people_examples"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.swap.examples.people_examples"),
        limits=LIMITS,
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


rule rated_examples:
    """The features of the rated pairs of one corpus."""
    input:
        ratings=file(required(setting("swap.ratings"), "`swap.ratings` is not set.", "See docs/training.md.")),
        sources=SWAP_SOURCES,
    output:
        plan.keyed("rated_examples", "examples.parquet"),
    log:
        plan.log("rated_examples"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.swap.examples.rated_examples"),
        corpus=given("corpus"),
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


rule train_swap:
    """Fit the model of `swap` that the config names, and check it on held-out words."""
    input:
        people=in_each_corpus(rules.people_examples),
        rated=in_each_corpus(rules.rated_examples),
    output:
        plan.keyed("train_swap", "models/", "swap-calibration.tsv", "swap-development.tsv"),
    log:
        plan.log("train_swap"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.swap.report.train_swap"),
        model=computed(lambda scope: model_kind(scope.config.swap.pretrained)),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
