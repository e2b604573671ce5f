"""Tables: who sits where, loading and unloading, and the driver of each match's runner."""
