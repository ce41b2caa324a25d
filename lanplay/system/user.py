"""What the system knows about its user: their folder, their login and their languages."""

import locale
import os
import sys
from pathlib import Path


def data_folder() -> Path:
    """The folder where this system expects Lanplay to keep a user's files."""
    if sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = Path(os.environ.get("XDG_DATA_HOME", ""))
        if not base.is_absolute():
            base = Path.home() / ".local" / "share"
    return base / "lanplay"


def login_name() -> str:
    """The name of the user's account, or nothing if the system does not say."""
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""


def languages() -> list[str]:
    """The user's languages in order of preference, as codes like `fr`."""
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    chosen = next(filter(None, map(os.environ.get, variables)), "")
    tags = [*os.environ.get("LANGUAGE", "").split(":"), chosen or _desktop_language()]
    return [tag.replace("-", "_").split("_")[0].split(".")[0].lower() for tag in tags if tag]


def _desktop_language() -> str:
    """The language of Windows, which has no LANG. On macOS the terminal sets that variable."""
    tag = ""
    if sys.platform == "win32":
        import ctypes

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return tag
