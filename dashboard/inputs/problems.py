"""Coded errors and notices about users' files, worded in the dashboard's own catalogue."""

from __future__ import annotations

from pathlib import Path

from algorithms.notices import InputError, Notice


class FileNotice(Notice):
    """Something that was assumed, adjusted or noticed while reading a file."""

    catalogue = Path(__file__).parents[1] / "locales" / "en" / "messages"


class FileError(InputError):
    """A file that cannot be read. The message names the cause and the remedy."""

    notice_type = FileNotice
