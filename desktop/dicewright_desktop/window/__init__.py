"""The main window: docks, workspaces, menus and the status bar."""
