"""The catalogue's puzzles that have no river. Their functions are partials, so they pickle."""
