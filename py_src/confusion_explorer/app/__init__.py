"""The project and its actions, what is cached between requests, and the worker's protocol."""
