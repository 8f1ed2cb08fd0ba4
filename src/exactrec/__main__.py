"""`python -m exactrec` is the `exactrec` command."""

from exactrec.cli import main

if __name__ == "__main__":
    main()
