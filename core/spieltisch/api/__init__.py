"""What a game is made of. Games import these names from `spieltisch` and `spieltisch.scene`."""
