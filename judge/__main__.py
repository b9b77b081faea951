"""`python3 -m judge`. Any Python can parse this file, so an old one gets a clear message."""

import sys

OLDEST_PYTHON = (3, 11)

if sys.version_info < OLDEST_PYTHON:
    sys.stderr.write("judge: needs Python 3.11 or newer, not " + sys.version.split()[0] + "\n")
    sys.exit(2)
else:
    from judge.cli import main

    sys.exit(main())
