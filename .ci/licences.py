#!/usr/bin/env python3
"""Writes the licences of the crates that the page and the wheel embed. With --check, it fails if those are stale."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
MIT_START = "Permission is hereby granted"
ENGINE = [("tiltgraph-wasm", "wasm32-unknown-unknown")]
SYSTEMS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"]
WHEEL = [("tiltgraph-python", system) for system in SYSTEMS]
# Each file, and the packages that it covers, with their targets. The wheel holds the page.
FILES = {"src/page/licences.txt": ENGINE, "bindings/python/THIRD-PARTY-LICENCES.txt": WHEEL + ENGINE}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--quiet"], cwd=PROJECT, text=True)


def linked(package: str, target: str) -> set[tuple[str, ...]]:
    """Names and versions. Macros and build scripts leave no code of their own behind."""
    tree = cargo("tree", "--package", package, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none")
    return {tuple(line.split()[:2]) for line in tree.splitlines()}


def texts_of(crate: dict[str, Any]) -> list[str]:
    """Where a crate offers a choice, MIT is taken."""
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    named = [file for file in files if file.is_file() and re.match("licen[cs]e|notice", file.name, re.IGNORECASE)]
    # Beside such files, COPYING only says that there is a choice.
    files = named or [file for file in files if file.name == "COPYING"]
    texts = [file.read_text(encoding="utf-8").strip() for file in files]
    mit = [text for text in texts if MIT_START in text and "Apache License" not in text]
    if mit and "MIT" in crate["license"] and "AND" not in crate["license"]:
        return mit[:1]
    return [text for text in texts if not (mit and "Apache License" in text)]


def notices(crates: list[dict[str, Any]]) -> str:
    """Each text once, under the crates that have it. MIT's differ only in the copyright lines above them."""
    own = (PROJECT / "LICENSE").read_text(encoding="utf-8")
    owners = [
        ("tiltgraph", own),
        ("Rust's standard library", "Copyright (c) The Rust Project Contributors\n" + own[own.index(MIT_START) :]),
    ]
    for crate in crates:
        # A crate that ships no text gets that of another under the same licence.
        alike = (texts_of(other) for other in crates if other["license"] == crate["license"])
        texts = texts_of(crate) or next(filter(None, alike), [])[:1]
        if not texts:
            sys.exit(f"there is no text for the licence of {crate['name']}")
        owners += [(crate["name"], text) for text in texts]
    holders: defaultdict[str, dict[str, None]] = defaultdict(dict)
    bodies: dict[str, str] = {}
    for name, text in owners:
        start = max(text.find(MIT_START), 0)
        copyrights = [
            line.strip() for line in text[:start].splitlines() if re.search("copyright|©", line, re.IGNORECASE)
        ]
        words = " ".join(text[start:].split())
        bodies.setdefault(words, text[start:].strip())
        holders[words][": ".join([name, *copyrights])] = None
    parts = ["\n".join(holders[words]) + "\n\n" + body for words, body in bodies.items()]
    return (
        f"\n\n{'=' * 80}\n\n".join(["This holds compiled code of the following, under these licences.", *parts]) + "\n"
    )


def main() -> None:
    crates = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    for path, packages in FILES.items():
        wanted = set().union(*(linked(*package) for package in packages))
        text = notices([it for it in crates if it["source"] and (it["name"], f"v{it['version']}") in wanted])
        if "-->" in text:
            sys.exit("a licence would end the page's comment")
        if "--check" not in sys.argv:
            (PROJECT / path).write_text(text, encoding="utf-8")
        elif (PROJECT / path).read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale: run .ci/licences.py")


if __name__ == "__main__":
    main()
