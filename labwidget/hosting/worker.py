"""Runs a room on a thread of its own, so that a thinking bot or a slow disk holds up no other."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from .room import Room

R = TypeVar("R", bound=Room, covariant=True)

_log = logging.getLogger("labwidget.hosting")


class Worker(Generic[R]):
    def __init__(self, room: R) -> None:
        self._room = room
        self._jobs = queue.SimpleQueue[tuple[Callable[[], object], Future[float]] | None]()
        room.wake = self._wake
        self._thread = threading.Thread(target=self._work, name="labwidget room", daemon=True)
        self._thread.start()

    @property
    def room(self) -> R:
        return self._room

    def do(self, job: Callable[[], object]) -> Future[float]:
        """Queue a job. The result is the CPU time that it took, in seconds."""
        self._jobs.put((job, done := Future[float]()))
        return done

    def stop(self) -> None:
        self._jobs.put(None)

    def _wake(self) -> None:
        """Publish a cell's change. The room publishes its own before its job ends."""
        if threading.current_thread() is not self._thread:
            self.do(lambda: self._unattended(self._room.publish))

    def _unattended(self, job: Callable[[], object]) -> None:
        """Do a job that no guest waits for. An error in it is an observer's, or our own."""
        try:
            job()
        except (Exception, SystemExit):
            _log.exception("A shared game hit an error.")

    def _work(self) -> None:
        while True:
            due = self._room.next_alarm()
            if due is not None and due <= time.monotonic():
                self._unattended(self._room.alarm)
                due = self._room.next_alarm()
            try:
                item = self._jobs.get(timeout=due and max(0.0, due - time.monotonic()))
            except queue.Empty:
                continue
            if item is None:
                return
            job, done = item
            began = time.thread_time()
            done.set_running_or_notify_cancel()
            try:
                job()
            except (Exception, SystemExit) as error:
                if not done.cancelled():
                    done.set_exception(error)
            else:
                if not done.cancelled():
                    done.set_result(time.thread_time() - began)
