"""``python -m cassino``"""

import sys

from cassino.cli import main

if __name__ == "__main__":
    sys.exit(main())
