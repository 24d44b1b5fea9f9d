"""The words around each phrase in monolingual text or n-gram counts (Chan et al. 2011, section 2.2)."""
