"""The figures of the manual's performance page: `make bench`, or name the parts to run."""

import argparse
import platform

from . import crowded, footprint, playouts, stealing, take_all, views

PARTS = {
    "playouts": playouts.report,
    "crowded": crowded.report,
    "take_all": take_all.report,
    "stealing": stealing.report,
    "views": views.report,
    "memory": footprint.report_memory,
    "import": footprint.report_import,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for part in parts:
        print()
        PARTS[part]()


if __name__ == "__main__":
    main()
