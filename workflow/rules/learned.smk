TRAINING_RATINGS = record(pairs=ratings_for("pairs"), lists=ratings_for("lists"))


rule rated_features:
    """The ranker's corpus features for the rated pairs. They do not depend on the model trained from them."""
    input:
        judgments=given("judgments"),
        sources=sources(["learned"], ranker=None, wordnet=None),
    output:
        plan.keyed("rated_features", "features.parquet"),
    log:
        plan.log("rated_features"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.features.rated_features"),
        scoring=scoring(["learned"]),
    run:
        plan.execute(wildcards.key, threads)


rule encode_rated:
    """Encode the rated phrases with the pretrained models."""
    input:
        judgments=TRAINING_RATINGS,
        wordnet=computed(wordnet_and_encoder),
    output:
        plan.keyed("encode_rated", "features.parquet"),
    log:
        plan.log("encode_rated"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.encoded.encode_rated"),
    run:
        plan.execute(wildcards.key, threads)


rule train_ranker:
    """Cross-validate the ranker, and train it on all ratings."""
    input:
        judgments=TRAINING_RATINGS,
        features=output_of(rules.rated_features, judgments=TRAINING_RATINGS),
        slices=computed(lambda scope: [features_of(bitexts, scope) for bitexts in slices(scope)]),
        transfer=when(setting("learned.transfer"), lambda scope: features_of(scope.config.learned.transfer, scope)),
        encoded=when(lambda scope: not scope.experiment.synthetic, output_of(rules.encode_rated)),
    output:
        plan.keyed("train_ranker", "models/", "correlation.tsv", "precision.tsv", "lists.tsv", "ablation.tsv"),
    log:
        plan.log("train_ranker"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.report.train_ranker"),
        folds=setting("learned.folds"),
        correct=setting("evaluation.correct"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
