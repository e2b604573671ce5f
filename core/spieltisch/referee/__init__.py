"""Applies inputs to a match and decides who may see what. It does no I/O and reads no clock."""
