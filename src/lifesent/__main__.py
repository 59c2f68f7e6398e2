"""`python -m lifesent` is the `lifesent` command."""

import sys

from lifesent.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
