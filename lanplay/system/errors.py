"""Tells what an error of the operating system means, whatever number that system gives it."""

import errno


def means(error: OSError, *names: str) -> bool:
    """Whether the error is one of these. Windows sockets have their own, prefixed with WSA."""
    numbers = {getattr(errno, prefix + name, -1) for name in names for prefix in ("", "WSA")}
    return error.errno in numbers or getattr(error, "winerror", None) in numbers


def is_disk_full(error: OSError) -> bool:
    return means(error, "ENOSPC", "EDQUOT", "EFBIG")
