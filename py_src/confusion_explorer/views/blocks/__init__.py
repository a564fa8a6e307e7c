"""Tables, cards and matrix cells, each built once and drawn by the page and by every export."""
