"""What several games share. Each module or package directly in here is a kit, with its names in `__all__`."""
