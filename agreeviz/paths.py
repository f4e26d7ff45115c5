"""Where the files that ship with agreeviz are, and where the user's own are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# Inside the package when installed from a wheel, beside it in a checkout.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
CHECKPOINTS = ROOT / "checkpoints"


def data_folder() -> Path:
    return Path(os.environ.get("AGREEVIZ_HOME") or user_data_path("agreeviz", False))
