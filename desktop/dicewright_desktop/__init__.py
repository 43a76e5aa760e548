"""The Dicewright window. Internal: not part of the public library."""
