"""Reading and making Linux libraries with binutils, which PyInstaller needs anyway."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from bundling import BundleError

TOOLS = ("as", "ld", "nm", "objcopy", "objdump", "strip")
_SEGMENT = re.compile(r"LOAD off\s+(\w+) vaddr (\w+) paddr \w+ align 2\*\*(\d+)")


def needed_by(path: Path) -> set[str]:
    """The libraries that it names itself, and not those that they name."""
    return set(re.findall(r"^\s*NEEDED\s+(\S+)", _run("objdump", "-p", path), re.MULTILINE))


def symbols_of(path: Path, *, defined: bool) -> set[str]:
    which = "--defined-only" if defined else "--undefined-only"
    return {line.split()[-1] for line in _run("nm", "-D", which, path).splitlines()}


def constants_of(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        _run("objcopy", "-O", "binary", "--only-section=.rodata", path, Path(folder, "data"))
        return Path(folder, "data").read_bytes()


def write_library(path: Path, symbols: Iterable[str], data: bytes) -> None:
    """One with no code, whose symbols all point at the data."""
    labels = "".join(f".globl {name}\n.type {name}, %object\n{name}:\n" for name in sorted(symbols))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").write_bytes(data)
        (folder / "it.s").write_text(f'.section .rodata\n.balign 16\n{labels}.incbin "data"\n')
        _run("as", "-I", folder, "-o", folder / "it.o", folder / "it.s")
        _run(
            "ld", "-shared", "-z", "noexecstack", "-soname", path.name, "-o", path, folder / "it.o"
        )


def strip(path: Path) -> None:
    """Some versions of strip misalign a library that was patched for a wheel. It is then kept."""
    draft = path.with_name(f"{path.name}.stripped")
    _run("strip", "--strip-unneeded", "-o", draft, path)
    segments = _SEGMENT.findall(_run("objdump", "-p", draft))
    if all((int(at, 16) - int(to, 16)) % 2 ** int(power) == 0 for at, to, power in segments):
        draft.replace(path)
    else:
        draft.unlink()


def _run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise BundleError(f"{command[0]} failed: {result.stderr.strip()}")
    return result.stdout
