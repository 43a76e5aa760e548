"""The Journal panel: every roll, and the way in for real dice."""
