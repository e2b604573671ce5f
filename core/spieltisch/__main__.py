"""The command as `python -m spieltisch`."""

from spieltisch.cli import main

if __name__ == "__main__":
    main()
