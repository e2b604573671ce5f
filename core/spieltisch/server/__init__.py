"""One trio process on one port: the page, the websocket, and the tables behind it."""
