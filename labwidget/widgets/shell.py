"""What every widget does: sync a presenter's scene, and carry its messages."""

import json
import uuid
from typing import Any, ClassVar

import anywidget
import traitlets

from ..catalog import Bundle
from ..core.arguments import as_choice
from ..core.resources import bundle
from ..presenters.responder import ALL_SEATS, Responder
from . import still
from .throttle import Throttle

THEMES = ("auto", "light", "dark")


class Mirrored(traitlets.Any):
    """A trait that mirrors the presenter. Assigning to it calls `_set_<name>`, which may raise."""

    def set(self, obj: traitlets.HasTraits, value: Any) -> None:
        getattr(obj, f"_set_{self.name}")(value)


class SceneWidget(anywidget.AnyWidget):
    """A widget whose traits mirror a presenter. The presenter makes every decision.

    Synced traits may be saved with the notebook, so they must hold no secret.
    """

    _BUNDLE: ClassVar[Bundle]
    _SENT: ClassVar[tuple[str, ...]] = ("scene",)  # the synced traits that mirror the presenter
    _esm = bundle("widget")
    _bundle = traitlets.Unicode(read_only=True).tag(sync=True)
    _id = traitlets.Unicode(read_only=True).tag(sync=True)  # anywidget does not tell a view this
    # Drawn only when it is sent. A large maze's picture is too slow to send with each change.
    _still = traitlets.Any(read_only=True).tag(
        sync=True, to_json=lambda _, widget: still.still_html(widget._picture(), repr(widget))
    )
    # ipywidgets 7 has this method, which IPython would call instead of `_repr_mimebundle_`.
    _ipython_display_ = None

    scene = traitlets.Dict(read_only=True).tag(
        sync=True, to_json=lambda scene, _: json.dumps(scene)
    )
    theme = traitlets.Any("auto", help='"light", "dark", or "auto" to follow the host').tag(
        sync=True
    )

    def __init__(self, presenter: Responder, *, theme: str, layout: Any = None) -> None:
        theme = as_choice(theme, "theme", THEMES)
        self._presenter = presenter
        self._drawn: tuple[object, str] = None, ""  # a scene, and its picture
        self._shown_apart = self._redrawing = False
        # Set before the comm opens, so that the first message holds the whole scene.
        name, code = uuid.uuid4().hex, bundle(self._BUNDLE.name)
        self._trait_values.update(self._mirrored(), _id=name, _bundle=code)
        options = {} if layout is None else {"layout": layout}
        super().__init__(model_id=name, theme=theme, **options)
        self._own_layout = self.layout if self.layout is not layout else None
        self._throttle = Throttle(self._send_scene)
        self._answering = False
        self._repeated_for = self.scene["revision"]
        presenter.on_change, presenter.on_stale = self._refresh, self._send_traits
        self.on_msg(self._receive)

    def close(self) -> None:
        """Remove the widget from the page, and free its memory."""
        if presenter := vars(self).get("_presenter"):  # __del__ calls this after a failed __init__
            presenter.close()
            self._empty_large_traits()
        super().close()
        if layout := vars(self).get("_own_layout"):  # ipywidgets keeps it until it is closed
            layout.close()

    def _empty_large_traits(self) -> None:
        """JupyterLab keeps a closed widget's model for as long as the kernel lives."""
        state = dict.fromkeys(["_bundle", "_still", "scene"], "")
        for _ in range(2):  # a model also keeps the values from before its last change
            self._send({"method": "update", "state": state, "buffer_paths": []})

    def _mirrored(self) -> dict[str, Any]:
        return {"scene": self._presenter.scene()}

    def _refresh(self) -> None:
        """Set every trait, and only then tell observers, so that none sees half of a change."""
        values = self._mirrored()
        before = {name: self._trait_values[name] for name in values}
        self._trait_values.update(values)
        if values["scene"] != before["scene"] and self._answering:
            self._repeated_for = self.scene["revision"]  # the kernel is free, so views can ask
            self._send_traits()
        elif values["scene"] != before["scene"]:
            self._throttle.changed()
            self._redraw_after_cell()
        for name, new in values.items():
            # If an observer played a turn, a nested refresh has already announced a newer value.
            if new != before[name] and self._trait_values[name] == new:
                # Skip the widget's own notify_change, which would send each trait by itself.
                traitlets.HasTraits.notify_change(
                    self,
                    traitlets.Bunch(
                        name=name, old=before[name], new=new, owner=self, type="change"
                    ),
                )

    def _send_traits(self) -> None:
        if self.comm is not None:
            self.send_state(self._SENT)

    def _send_scene(self) -> None:
        """Send a cell's change, after the private content that views need to draw it."""
        with self._presenter.answering():
            if self.comm is not None and self._repeated_for != self.scene["revision"]:
                self._repeated_for = self.scene["revision"]
                for text, buffers in self._presenter.repeats(self._repeated_for):
                    self._send_reply(text, buffers)
            self._send_traits()

    def _send_reply(self, text: str, buffers: list[bytes]) -> None:
        self.send(text, *([buffers] if buffers else []))

    @traitlets.validate("theme")
    def _check_theme(self, proposal: Any) -> str:
        return as_choice(proposal["value"], "theme", THEMES)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        with self._presenter.answering():
            self._answering = True
            try:
                reply, buffers = self._presenter.handle_text(message, ALL_SEATS)
            finally:
                self._answering = False
        if reply:
            self._send_reply(reply, buffers)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Reject trait changes from the browser, which `read_only` allows, and resend ours."""
        if ours := [name for name in sync_data if name in self.keys]:
            self.send_state(ours)

    def _picture(self) -> str:
        if self._drawn[0] != self.scene:
            self._drawn = self.scene, self._presenter.picture()
        return self._drawn[1]

    def _redraw_after_cell(self) -> None:
        """In an export, keep the still true to what later cells do, as a live widget would be."""
        if self._redrawing or not (shell := still.unattended_shell()):
            return

        def redraw(_result: object) -> None:
            shell.events.unregister("post_run_cell", redraw)
            self._redrawing = False
            if self.comm is not None:
                self.send_state("_still")
                if self._shown_apart:
                    still.show_apart(self._id, self._picture(), repr(self), update=True)

        self._redrawing = True
        shell.events.register("post_run_cell", redraw)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        shown = super()._repr_mimebundle_(**kwargs)
        if self._drawn[0] != self.scene:
            self.send_state("_still")
        if still.unattended_shell():
            self._shown_apart = True
            still.show_apart(self._id, self._picture(), repr(self))
        elif shown is not None:
            shown[0]["image/svg+xml"] = self._picture()  # for GitHub, and other such viewers
        return shown
