"""Building blocks that any panel may use."""
