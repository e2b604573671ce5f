"""What optimal play makes of a column. `scripts/solve-five-dice` computes it, and writes `outlook.npz`."""
