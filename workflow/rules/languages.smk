# What the package ships with for the languages other than English. The targets `languages` and `rankers` make it.
from parapivot.core.inputs import Dictionary


rule listed_examples:
    """The features of the whole lists of the words for which a model listed substitutes."""
    input:
        lists=file(required(setting("swap.lists"), "`swap.lists` is not set.", "See docs/training.md.")),
        choices=record(phrases=PHRASE_TABLES, dictionary=DICTIONARY, pool=POOL),
        sources=SWAP_SOURCES,
    output:
        plan.keyed("listed_examples", "examples.parquet"),
    log:
        plan.log("listed_examples"),
    resources:
        mem_mb=plan.memory(per_megabyte=10),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.swap.multilingual.listed_examples"),
        limits=LIMITS,
        scoring=scoring(["swap"]),
    run:
        plan.execute(wildcards.key, threads)


rule train_multilingual:
    """Fit the model of `swap` for every language but English, and check it on held-out words."""
    input:
        listed=outside_english(rules.listed_examples),
        rated=outside_english(rules.rated_examples),
    output:
        plan.keyed("train_multilingual", "models/", "multilingual-calibration.tsv", "multilingual-development.tsv"),
    log:
        plan.log("train_multilingual"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.swap.multilingual.train_multilingual"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule gather_multilingual:
    """Put its trees into a folder of their own."""
    input:
        trained=joined(output_of(rules.train_multilingual)),
    output:
        plan.keyed("gather_multilingual", "swap-multilingual.json"),
    log:
        plan.log("gather_multilingual"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.package.gather_models"),
    run:
        plan.execute(wildcards.key, threads)


rule inflection_table:
    """Sort the forms of Wiktionary's words into their slots, and learn which kinds of word follow which."""
    input:
        files=file(lambda scope: scope.experiment.wiktionary_files(Dictionary(dataset="wiktionary"))),
        profile=output_of(rules.profile_text),
    output:
        plan.keyed("inflection_table", "models/"),
    log:
        plan.log("inflection_table"),
    resources:
        mem_mb=plan.memory(per_megabyte=10),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.forms.table.inflection_table"),
        language=setting("language"),
    run:
        plan.execute(wildcards.key, threads)


rule gather_forms:
    """Put those tables into one folder."""
    input:
        trained=joined(in_each_language(output_of(rules.inflection_table))),
    output:
        plan.keyed("gather_forms"),
    log:
        plan.log("gather_forms"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.package.gather_models"),
    run:
        plan.execute(wildcards.key, threads)


rule bundle_languages:
    """Give each compact lexicon its usage."""
    input:
        compact=in_each_language(output_of(rules.cut_lexicon)),
        profiles=in_each_language(output_of(rules.profile_text)),
    output:
        plan.keyed("bundle_languages"),
    log:
        plan.log("bundle_languages"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.package.bundle_languages"),
    run:
        plan.execute(wildcards.key, threads)


rule train_sentence_weights:
    """Fit the order of `substitute` and the confidence of `rewrite` to model-labelled sentences."""
    input:
        bundled=output_of(rules.bundle_languages),
        forms=output_of(rules.gather_forms),
        sentences=file(
            required(setting("rankers.sentences"), "`rankers.sentences` is not set.", "See docs/training.md.")
        ),
        changes=file(
            required(setting("rankers.other_changes"), "`rankers.other_changes` is not set.", "See docs/training.md.")
        ),
    output:
        plan.keyed("train_sentence_weights", "weights.json", "confidence.json"),
    log:
        plan.log("train_sentence_weights"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.multilingual.train_sentence_weights"),
    run:
        plan.execute(wildcards.key, threads)


rule language_tables:
    """Measure the bundled lexicons against the substitutes that people gave."""
    input:
        data=record(**{name: whole_dataset(name) for name in ("semdis", "easier", "mlsp", "nctti-pt")}),
        bundled=file(shipped.LANGUAGES),
        weights=file(shipped.SENTENCE_WEIGHTS),
        forms=file(shipped.FORMS),
    output:
        plan.keyed("language_tables", "other-languages.tsv"),
    log:
        plan.log("language_tables"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.languages.language_tables"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


LANGUAGE_PARTS = {
    "multilingual_models": output_of(rules.gather_multilingual),
    "forms": output_of(rules.gather_forms),
    "sentence_weights": output_of(rules.train_sentence_weights),
    "languages": output_of(rules.bundle_languages),
}
