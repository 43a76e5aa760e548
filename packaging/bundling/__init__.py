"""Builds the self-contained app, and smoke-tests it. ``launch.py bundle`` and ``smoke`` run it."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build"
DIST = ROOT / "dist"


class BundleError(Exception):
    pass
