"""A small neural net that judges positions, and the look-ahead that uses it. Only this package needs numpy.

All of it works on thousands of positions at once, which makes it fast with nothing to compile.
`scripts/train-backgammon` makes `weights.npz` with the same code.
"""
