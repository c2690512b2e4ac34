"""Let a command that is told to end clean up first."""

import signal
from contextlib import suppress


def treat_termination_as_ctrl_c() -> None:
    with suppress(ValueError):  # Only the main thread may ask.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Closing the terminal too, unless nohup says otherwise.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, signal.default_int_handler)
