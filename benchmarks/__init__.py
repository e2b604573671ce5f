"""The parts of `scripts/bench-server`. docs/performance.md gives the method."""
