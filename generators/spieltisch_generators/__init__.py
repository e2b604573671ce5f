"""The built-in puzzle generators. Each subpackage is a plugin of its own."""

from spieltisch.compiling import watch_sources

watch_sources(__name__)
