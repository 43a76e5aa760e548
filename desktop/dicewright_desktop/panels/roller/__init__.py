"""The Roller panel: fair or karmic dice, saved rolls and attack builds."""
