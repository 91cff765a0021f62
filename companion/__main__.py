"""`python -m companion`, for where the `companion` command is not on the path."""

import sys

from companion.cli import main

sys.exit(main())
