"""The built-in games. Each subpackage is a plugin of its own."""
