"""`python -m smart_lib` is the `smart` command."""

from smart_lib.cli import main

if __name__ == "__main__":
    main()
