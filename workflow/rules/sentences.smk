# What English `substitute` and `rewrite` ship with. The targets `sentences` and `rankers` make it.
from parapivot.core.inputs import Dictionary

LABELLED_SENTENCES = record(
    sentences=sense_labels("sentences.tsv"),
    synthetic=sense_labels("synthetic.tsv"),
    news=dataset("news", "text"),
    wikipedia=dataset("wikipedia", "text"),
)


rule train_tagger:
    """Fit a small tagger to spaCy's tags of news and of everyday sentences."""
    input:
        texts=joined(dataset("news", "text"), dataset("tatoeba", "eng-rus.eng"), dataset("tatoeba", "deu-eng.eng")),
    output:
        plan.keyed("train_tagger", "tagger.parquet"),
    log:
        plan.log("train_tagger"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.senses.steps.train_tagger"),
        parser=PARSER,
    run:
        plan.execute(wildcards.key, threads)


rule train_senses:
    """Make the inventory of senses and fixed expressions, and fit the weights that choose a sense."""
    input:
        senses=sense_labels("senses.tsv"),
        fixed=sense_labels("fixed.tsv"),
        wordnet=WORDNET,
        wiktionary=file(lambda scope: scope.experiment.wiktionary_files(Dictionary(dataset="wiktionary"))),
        tagger=output_of(rules.train_tagger),
        bundled=BUNDLED,
        data=SUBSTITUTE_DATA,
        labelled=LABELLED_SENTENCES,
    output:
        plan.keyed("train_senses", "senses.parquet", "expressions.parquet", "tagger.parquet", "weights.json"),
    log:
        plan.log("train_senses"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.senses.steps.train_senses"),
    run:
        plan.execute(wildcards.key, threads)


SMALL_PROFILES = required(
    in_slices(output_of(rules.profile_text)), "`learned.slices` is empty.", "See docs/training.md."
)


rule train_substitute:
    """Fit the two plain rankers of `substitute` to the substitutes that people gave."""
    input:
        bundled=BUNDLED,
        senses=output_of(rules.train_senses),
        profiles=SMALL_PROFILES,
        data=SUBSTITUTE_DATA,
        labelled=LABELLED_SENTENCES,
    output:
        plan.keyed("train_substitute", "bundled.json", "corpus.json"),
    log:
        plan.log("train_substitute"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.fitting.train_substitute"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule train_pretrained:
    """Fit the ranker of `substitute --pretrained`."""
    input:
        bundled=BUNDLED,
        senses=output_of(rules.train_senses),
        language_model=TRAINING_MODEL,
        data=SUBSTITUTE_DATA,
        labelled=LABELLED_SENTENCES,
    output:
        plan.keyed("train_pretrained", "pretrained.json"),
    log:
        plan.log("train_pretrained"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.fitting.train_pretrained"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule train_rewrite:
    """Fit the confidence of `rewrite` to model-labelled changes."""
    input:
        bundled=BUNDLED,
        senses=output_of(rules.train_senses),
        rankers=joined(output_of(rules.train_substitute), output_of(rules.train_pretrained)),
        language_model=TRAINING_MODEL,
        news=dataset("news", "text"),
        changes=file(required(setting("rankers.changes"), "`rankers.changes` is not set.", "See docs/training.md.")),
    output:
        plan.keyed("train_rewrite", "confidence.json"),
    log:
        plan.log("train_rewrite"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.fitting.train_rewrite"),
    run:
        plan.execute(wildcards.key, threads)


SENTENCE_PARTS = {"senses": output_of(rules.train_senses), "sentence_models": output_of(rules.train_rewrite)}
SENSES = trained_or_shipped("train_senses", shipped.SENSES)


rule in_sentence_tables:
    """Measure `substitute` with the bundled lexicon."""
    input:
        data=SUBSTITUTE_DATA,
        essays=dataset("sws", "targets"),
        pairs=sense_labels("test.tsv"),
        bundled=BUNDLED,
        senses=SENSES,
        models=trained_or_shipped("train_rewrite", shipped.SENTENCE_MODELS),
        language_model=when(
            setting("evaluation.language_model_sample"),
            model_files(LANGUAGE_MODEL, "set evaluation.language_model_sample to 0"),
        ),
    output:
        plan.keyed("in_sentence_tables", "in-sentence.tsv"),
    log:
        plan.log("in_sentence_tables"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.in_sentence.in_sentence_tables"),
        sample=setting("evaluation.language_model_sample"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
