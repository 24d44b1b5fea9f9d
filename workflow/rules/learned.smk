TRAINING_RATINGS = unvaried(record(pairs=ratings_for("pairs"), lists=ratings_for("lists")))
IS_REAL = computed(lambda scope: not scope.experiment.synthetic)
FEATURED = ["learned", "bip", "ppdb", "mipa"]


rule rated_features:
    """The features of the rated pairs in one corpus. They do not depend on the model that is trained from them."""
    input:
        judgments=TRAINING_RATINGS,
        sources=sources(FEATURED, models=None, encoder=None, wordnet=when(IS_REAL, WORDNET)),
    output:
        plan.keyed("rated_features", "features.parquet"),
    log:
        plan.log("rated_features"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.learned.examples.rated_features"),
        scoring=scoring(FEATURED),
    run:
        plan.execute(wildcards.key, threads)


RATED_FEATURES = joined(output_of(rules.rated_features), in_slices(output_of(rules.rated_features)))


rule encode_rated:
    """Encode the rated phrases with the pretrained model."""
    input:
        judgments=TRAINING_RATINGS,
        sources=record(wordnet=WORDNET, encoder=model_files(ENCODER, "leave out the target `learned`")),
    output:
        plan.keyed("encode_rated", "whole.npy"),
    log:
        plan.log("encode_rated"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.learned.examples.encode_rated"),
    run:
        plan.execute(wildcards.key, threads)


rule train_learned:
    """Cross-validate `learned`, and train it on all ratings."""
    input:
        judgments=TRAINING_RATINGS,
        features=RATED_FEATURES,
        transfer=when(
            setting("learned.transfer"),
            lambda scope: in_corpus(scope.config.learned.transfer, output_of(rules.rated_features), scope),
        ),
        encoded=when(IS_REAL, output_of(rules.encode_rated)),
    output:
        plan.keyed("train_learned", "models/", "correlation.tsv", "precision.tsv", "lists.tsv"),
    log:
        plan.log("train_learned"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.learned.report.train_learned"),
        folds=setting("learned.folds"),
        correct=setting("evaluation.correct"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
