"""Fails if a source or header of the product compiles only thanks to the files before it in a unity build.

It takes the flags from a finished build, and leaves out the files that are already known to compile alone.
"""

import argparse
import functools
import json
import os
import posixpath
import resource
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Optional

from sources import PRODUCT, ROOT, cpp_files, exit_with, includes

# Most of the time goes to these, so a file is given, precompiled, the first that it includes anyway.
SLOW_HEADERS = (
    "client/ui/screens/draw_context.hpp",
    "client/session/session.hpp",
    "server/hall/context.hpp",
    "proto/protocol.pb.h",
    "client/ui/paint/canvas.hpp",
    "common/rules/ruleset.hpp",
    "fmt/format.h",
)


@dataclass(frozen=True)
class Command:
    directory: str
    compiler_and_flags: list[str]
    # Whether the build compiles the source with nothing before it.
    is_first: bool


def commands_by_source(root: Path, build: Path) -> dict[str, Command]:
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        arguments = shlex.split(entry["command"])
        # What follows -Xclang names the build's precompiled headers, which would hide missing includes.
        flags = arguments[:arguments.index("-Xclang" if "-Xclang" in arguments else "-o")]
        unit = Path(entry["file"])
        sources = [Path(path) for _, path in includes(unit)] if unit.parent.name == "Unity" else [unit]
        for source in sources:
            command = Command(entry["directory"], flags, source == sources[0])
            commands[os.path.relpath(source.resolve(), root.resolve())] = command
    return commands


def command_for_header(header: str, commands: dict[str, Command]) -> Optional[Command]:
    """That of the nearest source, or none if this build leaves the header's folder out."""
    nearest = max(commands, key=lambda source: len(posixpath.commonprefix([source, header])))
    return commands[nearest] if nearest.split("/")[:2] == header.split("/")[:2] else None


@functools.cache
def reached_from(root: Path, file: str) -> frozenset[str]:
    """What the file includes, directly or through the project's headers."""
    headers = [header for _, header in includes(root / file)] if (root / file).is_file() else []
    return frozenset(headers).union(*(reached_from(root, header) for header in headers))


def slow_header_of(root: Path, file: str) -> Optional[str]:
    return next((header for header in SLOW_HEADERS if header in reached_from(root, file)), None)


def files_to_compile(root: Path, build: Path, folders: Iterable[str]) -> dict[str, Command]:
    commands = commands_by_source(root, build)
    built = {
        file: command
        for file in cpp_files(root, folders)
        if (command := command_for_header(file, commands) if file.endswith(".hpp") else commands.get(file))
    }
    # A header that is some file's first include compiles alone if that file does, with no more put before it.
    first_includes = {
        header
        for file in built
        for _, header in list(includes(root / file))[:1]
        if slow_header_of(root, file) in (header, slow_header_of(root, header))
    }
    return {
        file: command
        for file, command in built.items()
        if file not in first_includes and (file.endswith(".hpp") or not command.is_first)
    }


def errors_of(command: Command, arguments: list[str]) -> str:
    # Targets differ in these, and a precompiled header fits only the flags that it was made with.
    flags = [flag for flag in command.compiler_and_flags if not flag.startswith(("-O", "-pthread"))]
    result = subprocess.run([*flags, "-w", *arguments], cwd=command.directory, capture_output=True, text=True)
    lines = [*result.stderr.splitlines()[:12], f"The compiler's status was {result.returncode}."]
    return "\n".join(lines) if result.returncode else ""


def precompile(header: str, command: Command, folder: Path) -> list[str]:
    """Returns the flags that use the result. If it fails, as with g++, the header is read as text."""
    wrapper = folder / header.replace("/", "_")
    wrapper.write_text(f'#include "{header}"\n')
    output = ["-fpch-instantiate-templates", "-o", f"{wrapper}.pch"]
    errors_of(command, [*output, "-x", "c++-header", str(wrapper)])
    return ["-include", str(wrapper)]


def compile_faults(root: Path, files: dict[str, Command]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        users = {header: command for file, command in files.items() if (header := slow_header_of(root, file))}
        precompiled = {name: pool.submit(precompile, name, users[name], Path(folder)) for name in users}

        def fault_of(file: str) -> str:
            header = slow_header_of(root, file)
            flags = precompiled[header].result() if header else []
            errors = errors_of(files[file], [*flags, "-fsyntax-only", "-x", "c++", str(root / file)])
            return errors and f"{file} does not compile alone:\n{errors}"

        return [fault for fault in pool.map(fault_of, files) if fault]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder, such as build/dev")
    parser.add_argument("folders", nargs="*", default=PRODUCT, help="only these, such as server/net")
    options = parser.parse_args()
    files = files_to_compile(ROOT, options.build, options.folders)
    faults = compile_faults(ROOT, files)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"compiled {len(files)} files alone in {usage.ru_utime + usage.ru_stime:.0f} CPU seconds")
    exit_with(faults)


if __name__ == "__main__":
    main()
