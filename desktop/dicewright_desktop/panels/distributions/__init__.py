"""The Distributions panel: exact odds of builds and dice, side by side."""
