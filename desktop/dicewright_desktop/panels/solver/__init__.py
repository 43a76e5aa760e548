"""The Solver panel: which six dice to bring, and how to play them."""
