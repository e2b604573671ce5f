"""The commands that begin with a slash, a class for each subject."""
