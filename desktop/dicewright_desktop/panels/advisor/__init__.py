"""The Advisor panel: the best move in a live match, and practice against best play."""
