"""Signals from a terminal, and those that the program is told to ignore."""

import contextlib
import glob
import os
import pty
import signal
import subprocess
import termios
import threading
import time

import pytest
from helpers import names_in, units_done, wait_until

WORK = {"--output": "20", "--checkpoint": "count 21 --checkpoint-every 0.01"}


def has_begun(folder):
    """Whether a count has saved some units, or a process has a file without a name open there."""
    for link in glob.glob("/proc/[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            if os.readlink(link).startswith((f"{folder}/#", f"{folder}/.nqueens-")):
                return True
    return units_done(folder / "file") > 0


def read_until_closed(screen):
    with contextlib.suppress(OSError):
        while os.read(screen, 4096):
            pass


@pytest.fixture
def on_terminal(program, tmp_path):
    """Starts a line of bash, in which $0 is the program. It gives the process, and the keyboard of its terminal."""
    keyboard, terminal = pty.openpty()
    reader = threading.Thread(target=read_until_closed, args=[keyboard], daemon=True)
    reader.start()

    def start(line):
        command = ["env", "--default-signal", "setsid", "--ctty", "bash", "-c", line, program]
        process = subprocess.Popen(command, cwd=tmp_path, stdin=terminal, stdout=terminal, stderr=terminal)
        wait_until(lambda: has_begun(tmp_path))
        return process, keyboard

    yield start
    os.close(terminal)
    reader.join(timeout=5)
    os.close(keyboard)


@pytest.mark.parametrize("option", WORK)
def test_ctrl_c_ends_a_loop(on_terminal, tmp_path, option):
    shell, keyboard = on_terminal(f'for turn in 1; do "$0" {WORK[option]} {option} file; touch went-on; done')
    os.write(keyboard, b"\x03")
    assert shell.wait() == -signal.SIGINT
    assert names_in(tmp_path) == (["file"] if option == "--checkpoint" else [])


def test_a_script_sees_130_after_ctrl_c(on_terminal, tmp_path):
    shell, keyboard = on_terminal('trap : INT; "$0" 20 --output file; echo $? > status')
    os.write(keyboard, b"\x03")
    assert shell.wait() == 0 and (tmp_path / "status").read_text() == "130\n"


def test_a_program_that_sends_sigint_gets_the_status_on_a_terminal_too(on_terminal):
    lister, _ = on_terminal('exec "$0" 20 --output file')
    lister.send_signal(signal.SIGINT)
    assert lister.wait() == 130


@pytest.mark.parametrize("option", WORK)
def test_a_hang_up_leaves_nothing_behind(on_terminal, tmp_path, option):
    process, _ = on_terminal(f'exec "$0" {WORK[option]} {option} file')
    process.send_signal(signal.SIGHUP)
    assert process.wait() == -signal.SIGHUP
    assert names_in(tmp_path) == (["file"] if option == "--checkpoint" else [])


def test_an_ignored_signal_stays_ignored(on_terminal, tmp_path):
    counter, _ = on_terminal(f"trap '' INT HUP; exec \"$0\" {WORK['--checkpoint']} --checkpoint file")
    counter.send_signal(signal.SIGINT)
    counter.send_signal(signal.SIGHUP)
    for _ in range(3):
        done = units_done(tmp_path / "file")
        wait_until(lambda done=done: units_done(tmp_path / "file") > done or counter.poll() is not None)
    counter.terminate()
    assert counter.wait() == 143


@pytest.fixture
def stopped_terminal():
    """One that takes no output, as after Ctrl-S."""
    keyboard, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    yield terminal
    os.close(terminal)
    os.close(keyboard)


@pytest.mark.parametrize(
    "args",
    [
        "count 25",
        "20",
        "20 --output file",
        "count 22 --checkpoint file --checkpoint-every 1000 --time",
        "count 8 --checkpoint file",
        "count 8 --time --output file",
        "count 33",
    ],
)
def test_sigterm_does_not_wait_for_the_terminal(program, stopped_terminal, tmp_path, args):
    with subprocess.Popen(
        [program, *args.split()], cwd=tmp_path, stdout=stopped_terminal, stderr=stopped_terminal
    ) as run:
        try:
            # By then it is trying to draw the bar.
            time.sleep(2)
            run.terminate()
            assert run.wait(timeout=60) == 143
        finally:
            run.kill()


def test_an_answer_does_not_wait_for_the_bar(program, stopped_terminal, tmp_path):
    line = f'"$0" 14 --format bytes | (sleep 2; wc -c) > "{tmp_path}/bytes"'
    subprocess.run(["bash", "-c", line, program], stderr=stopped_terminal, timeout=300, check=True)
    assert int((tmp_path / "bytes").read_text()) == 14 * 365_596
