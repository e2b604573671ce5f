"""The built-in puzzle generators. Each subpackage is a plugin of its own."""
