"""The Tables panel: a library of random tables, and drawing from them."""
