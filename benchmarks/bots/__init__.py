"""What `scripts/bench-bots` measures. docs/bots.md gives the method."""
