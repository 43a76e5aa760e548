"""The panels that the window has, and the workspaces that arrange them."""

from dicewright_desktop.panels import Panel
from dicewright_desktop.panels.attacks.panel import AttacksPanel
from dicewright_desktop.panels.distributions.panel import DistributionsPanel
from dicewright_desktop.panels.inventory.panel import InventoryPanel
from dicewright_desktop.panels.journal.panel import JournalPanel
from dicewright_desktop.panels.luck.panel import LuckPanel
from dicewright_desktop.panels.roller.panel import RollerPanel
from dicewright_desktop.panels.solver.panel import SolverPanel
from dicewright_desktop.panels.tables.panel import TablesPanel
from dicewright_desktop.window.workspaces import Workspace

# The ids are part of saved layouts, so they never change.
PANELS: dict[str, type[Panel]] = {
    "inventory": InventoryPanel,
    "solver": SolverPanel,
    "attacks": AttacksPanel,
    "distributions": DistributionsPanel,
    "roller": RollerPanel,
    "journal": JournalPanel,
    "luck": LuckPanel,
    "tables": TablesPanel,
}

WORKSPACES = (
    Workspace("tavern", "Tavern (KCD2)", {("inventory", "luck"): 29, ("solver",): 71}),
    Workspace("combat", "Combat", {("attacks", "luck"): 33, ("distributions", "roller"): 67}),
    Workspace(
        "game_master", "Game master", {("tables", "journal"): 45, ("roller",): 26, ("luck",): 29}
    ),
)
