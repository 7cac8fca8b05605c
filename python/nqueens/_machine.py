"""The keywords that the searches share, and the calls of `progress`."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Literal, TypeVar

from . import _native

Progress = Callable[[float], object]
Simd = Literal["auto", "avx512", "avx2", "neon", "portable"]
Answer = TypeVar("Answer")

_SECONDS_BETWEEN_REPORTS = 0.1


class Machine:
    """What one search may use, and who follows it."""

    def __init__(self, threads: int | None, simd: Simd, memory: int | None, progress: Progress | None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError("progress must be a function that takes a float")
        self.native = _native.Machine(threads, simd, memory)
        self._progress = progress

    def run(self, search: Callable[[_native.Machine], Answer]) -> Answer:
        """The answer of `search`. An exception from `progress` cancels it.

        At exit, Python ends a daemon thread by unwinding its stack, and that aborts the process if it meets Rust. So
        Rust never calls `progress`: the search gets a thread of its own, and this one reports on it.
        """
        if self._progress is None:
            return search(self.native)
        answers: list[Answer] = []
        errors: list[BaseException] = []
        ended = threading.Event()

        def work() -> None:
            try:
                answers.append(search(self.native))
            except BaseException as error:
                errors.append(error)
            ended.set()

        worker = threading.Thread(target=work, daemon=True)
        try:
            worker.start()
            while not ended.wait(_SECONDS_BETWEEN_REPORTS):
                self._progress(self.native.progress())
        except BaseException:
            self.native.cancel()
            # A count saves its checkpoint before it ends.
            if worker.is_alive():
                ended.wait()
            raise
        if errors:
            raise errors.pop()
        self._progress(1.0)
        return answers.pop()
