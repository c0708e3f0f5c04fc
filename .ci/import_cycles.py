#!/usr/bin/env python3
"""Fails if the modules of any crate import each other, directly or round a longer loop.

Each file is a module. A name counts as coming from the file that defines it, however many
re-exports lie between, and a re-export is not itself an import.
"""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|r(#*)".*?"\1|\'(?:\\.|[^\\\'])\'|"(?:\\.|[^\\"])*"', re.S)
# What an inline module takes from `super` is in its own file.
INLINE = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*|^ +use super::[^;]*;", re.S | re.M)
USE = re.compile(r"\b(pub(?:\([^)]*\))? )?use ([^;<]+);")
PATH = re.compile(r"(?<![\w:$])\w+(?:::\w+)+")


def expand(tree: str) -> Iterator[str]:
    """Turns `a::{b, c::{d, e}}` into a::b, a::c::d and a::c::e."""
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if group is None:
        yield from (path.strip() for path in tree.split(",") if path.strip())
    else:
        flat = ",".join(group[1] + path for path in expand(group[2]))
        yield from expand(tree[: group.start()] + flat + tree[group.end() :])


class Crate:
    def __init__(self, folder: Path) -> None:
        self.files: dict[Name, Path] = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            is_root = parts == ("lib",) or parts == ("main",) and not (folder / "lib.rs").exists()
            self.files[parts[:-1] if is_root or parts[-1] == "mod" else parts] = file
        self.aliases: dict[Name, Name] = {}
        self.imports: dict[Name, list[Name]] = {module: [] for module in self.files}
        for module, file in self.files.items():
            self.read(module, INLINE.sub("", NOT_CODE.sub('""', file.read_text("utf-8"))))

    def read(self, module: Name, code: str) -> None:
        rest = USE.sub("", code)
        for visibility, tree in USE.findall(code):
            for path in expand(tree):
                path, _, alias = path.removesuffix("::self").partition(" as ")
                alias = alias or path.split("::")[-1]
                if (name := self.absolute(module, path)) is not None:
                    self.aliases[(*module, alias)] = name
                    if not visibility or re.search(rf"\b{re.escape(alias)}\b", rest):
                        self.imports[module].append(name)
        names = (self.absolute(module, path) for path in PATH.findall(rest))
        self.imports[module] += [name for name in names if name is not None]

    def absolute(self, module: Name, path: str) -> Name | None:
        """The path from the crate's root, unless it leads to another crate."""
        first, *rest = path.split("::")
        if first in ("crate", "self", "super"):
            base = {"crate": (), "self": module, "super": module[:-1]}[first]
            return self.absolute(base, "::".join(rest)) or (*base, *rest)
        is_known = (*module, first) in self.files or (*module, first) in self.aliases
        return (*module, first, *rest) if is_known else None

    def definer(self, name: Name) -> Name:
        length = max(count for count in range(len(name) + 1) if name[:count] in self.files)
        target = self.aliases.get(name[: length + 1]) if length < len(name) else None
        return name[:length] if target is None else self.definer(target + name[length + 1 :])

    def cycle(self) -> list[Path]:
        graph = {
            module: {self.definer(name) for name in names} - {module}
            for module, names in self.imports.items()
        }
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            return [self.files[module] for module in reversed(error.args[1])]
        return []


def main() -> int:
    listing = subprocess.check_output(["git", "ls-files", "*Cargo.toml"], text=True)
    sources = [Path(manifest).with_name("src") for manifest in listing.splitlines()]
    built = [folder for folder in sources if folder.is_dir()]
    cycles = [cycle for folder in built if (cycle := Crate(folder).cycle())]
    for cycle in cycles:
        print("import cycle:", " -> ".join(map(str, cycle)))
    return 1 if cycles else 0


if __name__ == "__main__":
    sys.exit(main())
