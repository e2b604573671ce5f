"""The table host, for the server and the peers until they drive the runner."""
