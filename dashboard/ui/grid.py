"""An editable table of text cells that lives in the link."""

from __future__ import annotations

from typing import Any

import pandas as pd
import streamlit as st

from algorithms.limits import LIMITS

from .. import link
from ..escaping import for_markdown
from ..i18n import t
from ..link import Cells
from .controls import on_show, row
from .state import change, read, record, visit

Shape = tuple[int, int]


def grid(
    name: str,
    label: str,
    default: Cells,
    *,
    smallest: Shape = (1, 1),
    largest: Shape = (LIMITS.typed_size, LIMITS.typed_size),
    blank: str = "0",
    named: bool = False,
) -> Cells:
    """The cells as typed. Boxes beneath change its shape, filling new cells with ``blank``.

    If ``named``, the first row and column hold names: they start empty and are not counted in the boxes.
    """

    def parse(text: str) -> Cells:
        cells = link.read_cells(text)
        sizes = zip(smallest, _shape(cells), largest, strict=True)
        if not all(low <= size <= high for low, size, high in sizes):
            raise ValueError(text)
        return cells

    cells = read(name, parse, default)
    record(name, link.write_cells(cells), label, for_markdown(link.write_cells(cells)))
    if on_show(name):
        with (visit().scene_controls or st).container(gap="xsmall"):
            _editor(name, label, cells)
            with row():
                for axis in (0, 1):
                    if smallest[axis] < largest[axis]:
                        _size_box(name, cells, axis, (smallest[axis], largest[axis]), blank, int(named))
    return cells


def _shape(cells: Cells) -> Shape:
    return len(cells), len(cells[0])


def _edited(cells: Cells, edits: dict[str, Any]) -> Cells:
    edited = [list(line) for line in cells]
    for index, changes in edits["edited_rows"].items():
        for column, text in changes.items():
            edited[int(index)][int(column) - 1] = str(text or "").strip()
    return edited


def _save(name: str, cells: Cells) -> None:
    text = link.write_cells(cells)
    if len(text) > LIMITS.link_characters or len(cells) * len(cells[0]) > LIMITS.typed_cells:
        st.session_state[f"grid_refused:{name}"] = True
    else:
        change(**{name: text})


def _editor(name: str, label: str, cells: Cells) -> None:
    # The editor holds edits on top of a base. Keeping that base while they still lead to the link's
    # cells keeps the cursor where it is; any other change of the link starts a new editor.
    slot = f"grid:{visit().page}:{name}"
    generation, base = st.session_state.get(slot, (0, None))
    edits = st.session_state.get(f"{slot}:{generation}")
    if edits is None or _edited(base, edits) != cells:
        generation, base = st.session_state[slot] = (generation + 1, cells)
    key = f"{slot}:{generation}"
    frame = pd.DataFrame(base, columns=[str(index + 1) for index in range(len(base[0]))])
    st.caption(label)
    st.container(key=f"grid-{name}").data_editor(
        frame,
        key=key,
        hide_index=True,
        alt=label,
        column_config={column: st.column_config.TextColumn(max_chars=40) for column in frame},
        on_change=lambda: _save(name, _edited(base, st.session_state[key])),
    )
    if st.session_state.pop(f"grid_refused:{name}", False):
        st.warning(t("common.grid_too_large", cells=LIMITS.typed_cells, characters=LIMITS.link_characters))


def _size_box(name: str, cells: Cells, axis: int, bounds: Shape, blank: str, margin: int) -> None:
    key = f"grid_size:{visit().page}:{name}:{axis}"
    st.session_state[key] = _shape(cells)[axis] - margin

    def resize() -> None:
        shape = list(_shape(cells))
        shape[axis] = st.session_state[key] + margin
        old = {(i, j): text for i, line in enumerate(cells) for j, text in enumerate(line)}
        rows, columns = range(shape[0]), range(shape[1])
        _save(name, [[old.get((i, j), "" if min(i, j) < margin else blank) for j in columns] for i in rows])

    label = t("common.columns") if axis else t("common.rows")
    st.number_input(label, bounds[0] - margin, bounds[1] - margin, key=key, on_change=resize, width=128)
