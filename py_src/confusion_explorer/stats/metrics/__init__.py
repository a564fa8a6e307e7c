"""The catalogue of metrics, and the statistics around them."""
