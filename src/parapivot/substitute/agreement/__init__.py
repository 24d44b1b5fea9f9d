"""Fitting a substitute into a sentence of a language that has a grammar. `fitting.Fitter` is the way in."""
