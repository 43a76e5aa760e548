"""The Inventory panel: the dice and badges that the player owns."""
