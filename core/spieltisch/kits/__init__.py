"""What several games share: cards, grids, turn order and score sheets."""
