"""The commands' options, the scene that a command names, and what `run` and `fetch` print."""
