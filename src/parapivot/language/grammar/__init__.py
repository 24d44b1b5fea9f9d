"""Inflection and agreement outside English. Only look-ups and sentences use it, so editing it builds nothing anew."""
