"""What the window can show between its menu and its status line."""
