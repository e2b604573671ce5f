"""A module for each row of the table. Its name, with hyphens, is the row's name on the command line.

It has a docstring, `SAMPLES`, which is the usual size of its sample, and `measure(samples)`, which returns
a list of `Figure`. It gets its judge inside `measure`, so that the other rows run without that judge.
"""
