"""Making a language's table of inflections: Wiktionary's words, simplemma's forms, and the grammar's endings."""
