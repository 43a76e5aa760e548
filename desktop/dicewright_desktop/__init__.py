"""The Dicewright window. Internal: not part of the public library."""

import os

# OpenBLAS's helper threads spin between calls, taking cores from the window and from the game
# beside it. It reads this once, when numpy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
