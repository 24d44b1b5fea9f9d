"""The in-context judgment study of Chan et al., section 4."""
