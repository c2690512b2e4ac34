import signal
from unittest.mock import Mock

import pytest

from litledger.cli.stopping import treat_termination_as_ctrl_c


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no such signal")
@pytest.mark.parametrize(("inherited", "ends"), [(signal.SIG_DFL, True), (signal.SIG_IGN, False)])
def test_closing_the_terminal_counts_as_ctrl_c_but_not_under_nohup(monkeypatch, inherited, ends):
    monkeypatch.setattr(signal, "getsignal", lambda _: inherited)
    monkeypatch.setattr(signal, "signal", handle := Mock())
    treat_termination_as_ctrl_c()
    assert ((signal.SIGHUP, signal.default_int_handler) in [call.args for call in handle.call_args_list]) == ends
