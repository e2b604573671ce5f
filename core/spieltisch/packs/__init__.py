"""Makes, proves, imports and exports packs of puzzles, for any kind."""
