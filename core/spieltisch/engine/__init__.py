"""Tables without a server: the driver of a runner in a browser's worker. docs/offline.md describes it.

It runs on Pyodide, so it uses asyncio, and reaches the page and its storage only through a `worker.Worker`.
"""
