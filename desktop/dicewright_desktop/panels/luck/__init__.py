"""The Luck panel: the gauge, what lies behind it, and the Blood Bowl pad."""
