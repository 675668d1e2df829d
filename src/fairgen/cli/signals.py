"""Ctrl-C, SIGTERM and SIGHUP each raise, so that a command cleans up as it ends."""

import signal
import sys
import threading
from _thread import interrupt_main
from types import FrameType

from fairgen.generating.workers.pools import ENDINGS


class Terminated(BaseException):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


def listen() -> None:
    sys.unraisablehook = _repeat_lost_signal
    for number in ENDINGS:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup, for one, has chosen otherwise
            signal.signal(number, _terminate)


def end_as_asked(ending: Terminated) -> None:
    """Now that nothing is left behind, die of the signal, as whoever sent it expects."""
    signal.signal(ending.number, signal.SIG_DFL)
    signal.raise_signal(ending.number)


def _terminate(number: int, frame: FrameType | None) -> None:
    raise Terminated(number)


def _repeat_lost_signal(lost: "sys.UnraisableHookArgs") -> None:
    """A signal that lands in one of the compiler's callbacks cannot be raised there, so send it again."""
    if isinstance(lost.exc_value, KeyboardInterrupt | Terminated):
        number = lost.exc_value.number if isinstance(lost.exc_value, Terminated) else signal.SIGINT
        threading.Timer(0.02, interrupt_main, [number]).start()
    else:
        sys.__unraisablehook__(lost)
