"""Reading and writing the user's files, with errors that name the file and the cause."""

import codecs
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from dicewright._errors import InputError


def read_limited(path: Path, limit: int) -> bytes:
    """At most ``limit`` bytes and one more, so that the caller can tell that there was too much."""
    if path.is_dir():
        raise InputError("It is a folder, not a file.")
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror or error}.") from error


def decode_text(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte order mark, or else Windows-1252."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def write_atomically(path: Path, content: str | bytes) -> None:
    """A failed write leaves any earlier file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path.name} cannot be written: {error.strerror or error}.") from error
