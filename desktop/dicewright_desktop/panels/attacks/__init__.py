"""The Attacks panel: where builds are edited."""
