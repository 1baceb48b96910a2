"""One visitor, speaking Streamlit's WebSocket protocol as a browser does."""

from __future__ import annotations

import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

_SECONDS_TO_ANSWER = 60
_MOVABLE = ("slider", "checkbox", "button_group", "selectbox")


@dataclass
class Student:
    connection: ClientConnection
    page: str
    query: str
    chance: random.Random
    widgets: list[tuple[str, Any]] = field(default_factory=list)
    fragment: str = ""
    errors: list[str] = field(default_factory=list)

    async def run(self, moved: WidgetState | None = None) -> float:
        """Seconds from asking for a run of the page to the end of its answer."""
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend([moved] if moved else [])
        request.rerun_script.fragment_id = self.fragment
        self.widgets = []
        start = time.perf_counter()
        await self.connection.send(request.SerializeToString())
        async with asyncio.timeout(_SECONDS_TO_ANSWER):
            while self._read(ForwardMsg.FromString(await self.connection.recv(decode=False))):
                pass
        return time.perf_counter() - start

    def _read(self, message: ForwardMsg) -> bool:
        """Whether more is to come."""
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        self.fragment = message.delta.fragment_id or self.fragment
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind in _MOVABLE:
            self.widgets.append((kind, getattr(element, kind)))
        elif kind == "exception" or (kind == "alert" and element.alert.format == Alert.ERROR):
            self.errors.append(f"{self.page}?{self.query}: {element.exception.message or element.alert.body}")
        return not message.HasField("script_finished")

    async def move_a_control(self) -> float:
        """Move one of the scene's controls at random. A dial has none on the server, so it reruns."""
        return await self.run(self._moved(*self.chance.choice(self.widgets)) if self.widgets else None)

    def _moved(self, kind: str, widget: Any) -> WidgetState:
        state = WidgetState(id=widget.id)
        if kind == "checkbox":
            state.bool_value = not widget.value
        elif kind == "button_group":
            state.string_array_value.data.append(self.chance.choice(widget.options).content)
        elif kind == "selectbox":
            state.string_value = self.chance.choice(widget.options)
        elif widget.options:
            state.string_array_value.data.append(self.chance.choice(widget.options))
        else:
            steps = round((widget.max - widget.min) / widget.step)
            state.double_array_value.data.append(widget.min + widget.step * self.chance.randint(0, steps))
        return state
