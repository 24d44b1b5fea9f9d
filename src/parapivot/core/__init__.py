"""What every stage shares: settings, errors, storage and text as integer arrays."""
