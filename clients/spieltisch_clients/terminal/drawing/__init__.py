"""Draws any scene as styled text with hit boxes. Nothing here does I/O or knows a game."""
