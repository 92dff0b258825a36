"""The JSON files that releases have saved."""

import json
from pathlib import Path

from cassino import from_dict

_HERE = Path(__file__).parent
# By the format's version; or by the release, where it wrote the same version in its own way.
_FOLDERS = [*_HERE.parent.glob("version_*"), *_HERE.glob("saved/*")]
FILES = {
    f"{folder.name}/{path.stem}": path
    for folder in sorted(_FOLDERS)
    for path in sorted(folder.glob("*.json"))
}


def kept(name):
    return json.loads(FILES[name].read_text(encoding="utf-8"))


def load(name):
    return from_dict(kept(name))
