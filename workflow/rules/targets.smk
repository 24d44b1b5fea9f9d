# The name of a target's input is the folder that it fills within `out`. Without `keep_text`, `shareable` fills
# `out` itself, and the others its private folder.


rule lexicon:
    """The lexicon, and the tables behind it under their rules' names."""
    input:
        lexicon=output_of(rules.store_lexicon),
        shareable=when(setting("keep_text"), None, otherwise=output_of(rules.withhold_text)),
        stages=joined(
            each_bitext(links(shards_of)),
            WORD_TABLES,
            PHRASE_TABLES,
            when(needs(METHODS, "labelled"), LABELLED_TABLES),
            when(needs(METHODS, "text"), output_of(rules.unigrams)),
            COUNTED_CONTEXTS,
            SIGNATURES,
        ),


rule chan2011:
    """The tables and figures of Chan et al. 2011."""
    input:
        chan2011=rendered(
            "chan2011",
            output_of(rules.chan_tables),
            output_of(rules.chan_examples),
            when(HAS_TWO_TEXTS, output_of(rules.text_sources)),
        ),


rule mipa2017:
    """The tables and figures of MIPA."""
    input:
        mipa2017=rendered(
            "mipa2017", output_of(rules.mipa_tables), when(setting("evaluation.sts"), output_of(rules.mipa_sts))
        ),


rule learned:
    """Cross-validate and retrain the learned ranker."""
    input:
        learned=rendered("learned", output_of(rules.train_learned)),


rule substitutes:
    """Whole lists against what people gave, and every method against ratings of similarity."""
    input:
        substitutes=rendered(
            "substitutes",
            when(IS_ENGLISH, output_of(rules.whole_list_tables)),
            output_of(rules.similarity_table),
        ),


rule in_sentence:
    """`substitute` in English, against what people gave."""
    input:
        in_sentence=rendered("in_sentence", output_of(rules.in_sentence_tables)),


rule swap:
    """Retrain swap on the corpora that `swap.corpora` lists."""
    input:
        swap=rendered(
            "swap",
            when(setting("evaluation.pretrained_swap"), joined(*SWAP_MODELS), otherwise=output_of(rules.train_swap)),
        ),


rule rankers:
    """Train every ranker, and make the bundled lexicons: all that is in the package's folder `shipped`."""
    input:
        **LANGUAGE_PARTS,
        **SENTENCE_PARTS,
        pair_models=output_of(rules.gather_models),
        phrase_models=output_of(rules.train_expressions),
        english=output_of(rules.bundle_english),


rule sentences:
    """The part of that which is for `substitute` and `rewrite` in English."""
    input:
        **SENTENCE_PARTS,


rule languages:
    """The part of that which is for the languages other than English."""
    input:
        **LANGUAGE_PARTS,


rule multilingual:
    """Measure the bundled lexicons of those languages, and their model of swap."""
    input:
        multilingual=rendered(
            "multilingual", output_of(rules.language_tables), output_of(rules.train_multilingual), similarities
        ),


rule ablation:
    """What each group of features earns."""
    input:
        ablation=rendered("ablation", output_of(rules.ablate_pairs), output_of(rules.ablate_sentences)),


rule relations:
    """Cross-validate and retrain the model behind `relation`."""
    input:
        relations=rendered("relations", RELATION_RESULTS),


rule sample:
    """Draw a new sample for a judgment study."""
    input:
        sample=output_of(rules.draw_sample),


rule sheets:
    """Task sheets for the frozen samples."""
    input:
        sheets=output_of(rules.task_sheets),


rule sweep:
    """Compare the variants that the config's `sweep` lists."""
    input:
        sweep=rendered("sweep", output_of(rules.sweep_table)),


rule compact:
    """A small lexicon for lookup and export, like the one in the package."""
    input:
        compact=output_of(rules.cut_lexicon),


rule all:
    """The lexicon and the config's `reports`; or its sweep, if it has one."""
    input:
        targets=computed(usual_targets),
