"""Telling expressions, such as `in spite of`, from runs of words, such as `presented in the`."""
