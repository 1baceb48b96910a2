"""Making every column's name present and distinct."""

from __future__ import annotations

from collections import Counter

from ..problems import FileNotice


def distinct_names(names: list[str]) -> tuple[list[str], list[FileNotice]]:
    """Blank names become V1, V2… by position, and repeats become x (2), x (3)…"""
    taken, seen = set(names), Counter[str]()
    distinct: list[str] = []
    invented: list[str] = []
    repeated: list[str] = []
    for position, name in enumerate(names, 1):
        base = new = name or f"V{position}"
        seen[base] += 1
        if seen[base] > 1 or (not name and base in taken):
            while (new := f"{base} ({max(seen[base], 2)})") in taken:
                seen[base] += 1
        if new != name:
            (repeated if name else invented).append(new)
        taken.add(new)
        distinct.append(new)
    notices = [FileNotice.of("table_repeated_names", columns=repeated)] if repeated else []
    if invented and any(names):
        notices.append(FileNotice.of("table_unnamed_columns", columns=invented))
    return distinct, notices
