import sys

from dicewright_desktop.app import main

sys.exit(main())
