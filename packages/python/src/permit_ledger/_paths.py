"""Only the machine that holds the files can resolve links, so the client does it before it asks."""

import errno
import os
import re
import stat
import unicodedata

from ._errors import invalid

MAX_LINKS = 40
MAX_PATH_LENGTH = 4096

_FOREIGN_PATH = re.compile(r"~|[A-Za-z]:[\\/]|\\\\|\s*(file:/|[a-z][\w+.:\t\n\r-]*://)", re.I | re.A)
_NETWORK_URL = re.compile(r"^//|\?")
_URL_OR_ID = re.compile(r"\s*[\w+.-]+:[/\\]{2}|[A-Za-z][\w-]*:", re.A)
_ADDRESS = re.compile(r"[^/]+@")
# Only a name with one of these has a second spelling: the Kelvin sign, for one, is `K` when composed.
_RESPELLABLE = re.compile(r"[^ -~]|[K;`]")


def effect_class(effect: str) -> str:
    return effect.rpartition(".")[2]


def _is_path(resource: str, kind: str) -> bool:
    """Whether the ledger takes this resource for a path, rather than a URL, an address or `type:id`."""
    if kind == "network":
        return resource.startswith("/") and not _NETWORK_URL.search(resource)
    if resource.startswith("/"):
        return True
    is_address = kind in ("send", "publish") and _ADDRESS.match(resource)
    return bool(resource) and not _URL_OR_ID.match(resource) and not is_address


def _as_spelled_in(folder: str, name: str) -> str:
    """Some tools and file systems take a missing name for one that looks the same, which may be a link."""
    if not _RESPELLABLE.search(name) or os.path.lexists(f"{folder}/{name}"):
        return name
    try:
        names = os.listdir(folder or "/")
    except OSError:
        return name
    composed = unicodedata.normalize("NFC", name)
    return next((other for other in names if unicodedata.normalize("NFC", other) == composed), name)


def _link_target(path: str) -> str | None:
    try:
        return os.readlink(path) if stat.S_ISLNK(os.lstat(path).st_mode) else None
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG):
            return None
        raise invalid(f"A path cannot be resolved on this machine ({error.strerror}).") from error
    except UnicodeError as error:
        raise invalid("A path has characters that this machine's file names cannot hold.") from error


def real_path(path: str, cwd: str | None = None) -> str:
    """The file that a path leads to, through `..` and links, dangling ones too.

    A path that the ledger would refuse as written is left as it is, so that the refusal is recorded.
    `os.path.realpath` would pass over a loop of links, and over a folder that it may not read.
    """
    whole = path if path.startswith("/") else f"{'.' if cwd is None else cwd}/{path}"
    if _FOREIGN_PATH.match(path) or not whole.startswith("/") or "\0" in whole or len(whole) > MAX_PATH_LENGTH:
        return path
    ahead, real, links = whole.split("/")[::-1], "", 0
    while ahead:
        name = ahead.pop()
        if name == "..":
            real = real.rpartition("/")[0]
        elif name not in ("", "."):
            step = f"{real}/{_as_spelled_in(real, name)}"
            target = _link_target(step)
            if target is None:
                real = step
                continue
            links += 1
            if links > MAX_LINKS:
                raise invalid("A path leads through a loop of links.")
            if target.startswith("/"):
                real = ""
            ahead += target.split("/")[::-1]
    return real or "/"


def real_resource(resource: str, operation: str, cwd: str | None) -> str:
    return real_path(resource, cwd) if _is_path(resource, effect_class(operation)) else resource


def real_pattern(pattern: str) -> str:
    """A glob whose literal beginning is resolved, so that it matches the paths that executors ask about."""
    if not pattern.startswith("/"):
        return pattern
    star = pattern.find("*")
    end = len(pattern) if star == -1 else pattern.rindex("/", 0, star)
    prefix = real_path(pattern[:end] or "/")
    if "*" in prefix:
        raise invalid(f'{pattern} leads to a name with "*" in it, which would be read as a wildcard.')
    return pattern[end:] if prefix == "/" and star != -1 else prefix + pattern[end:]
