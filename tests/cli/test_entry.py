"""What only a real process can show."""

import http.server
import json
import os
import signal
import subprocess
import sys
import sysconfig
import threading

import pytest

from keywright import __version__

from ..drafts import FLAWED, latex, run, write
from ..faults import posix_only

KEYWRIGHT = [sys.executable, "-m", "keywright"]
COMMANDS = ["check", "keywords", "related", "library", "serve", "setup", "status", "evaluate", "train keywords",
            "train similarity", "train tagger"]  # fmt: skip


def process(folder, *arguments, stdout=subprocess.PIPE, **variables):
    command, environment = [*KEYWRIGHT, *arguments], os.environ | variables
    return subprocess.run(command, cwd=folder, env=environment, stdout=stdout, stderr=subprocess.PIPE)


def imported(folder, *arguments):
    log = process(folder, *arguments, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_version(tmp_path):
    assert run(tmp_path, "--version")[:2] == (0, f"keywright {__version__}\n")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(tmp_path, command):
    result = run(tmp_path, *command.split(), "--help")
    assert result.status == 0
    assert f"keywright {command}" in result.out.partition("Examples:")[2]


@pytest.mark.parametrize("arguments", [["--help"], ["train", "--help"]])
def test_help_imports_nothing_heavy(tmp_path, arguments):
    modules = imported(tmp_path, *arguments)
    assert "click" in modules
    assert not modules & {"numpy", "httpx", "pygls", "tqdm", "keywright.manuscript"}


def test_one_paper_imports_no_torch_and_no_server(tmp_path):
    write(tmp_path, {"paper.tex": latex(FLAWED)})
    modules = imported(tmp_path, "check")
    assert "numpy" in modules
    assert not modules & {"torch", "pygls", "jinja2", "httpx", "huggingface_hub"}


def test_a_misspelt_command_gets_the_nearest(tmp_path):
    result = run(tmp_path, "chek")
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert "'check'" in result.err


def test_completion_in_a_real_shell(program):
    script = f"""
        PATH='{sysconfig.get_path("scripts")}':$PATH
        eval "$(keywright completion bash)"
        COMP_WORDS=(keywright check --format sa) COMP_CWORD=3
        _keywright_completion keywright
        echo "${{COMPREPLY[@]}}"
    """
    assert subprocess.run([program("bash"), "-c", script], capture_output=True, text=True).stdout == "sarif\n"


def test_output_is_utf8_under_any_code_page(tmp_path):
    write(tmp_path, {"статья.tex": r"\documentclass{acmart}\title{Разбор 𝛼}"})
    done = process(tmp_path, "keywords", "статья.tex", "--format", "json", PYTHONIOENCODING="cp1252")
    assert [(each["root"], each["title"]) for each in json.loads(done.stdout.decode())] == [("статья.tex", "Разбор 𝛼")]


def test_a_closed_pipe_keeps_the_status_and_is_no_error(tmp_path):
    write(tmp_path, {"paper.tex": latex()})
    reading, writing = os.pipe()
    os.close(reading)
    done = process(tmp_path, "keywords", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_no_encoder_and_no_network_is_never_a_pass(tmp_path):
    write(tmp_path, {"paper.tex": latex()})
    done = process(tmp_path, "check", KEYWRIGHT_HOME=str(tmp_path / "new"), HF_HUB_OFFLINE="1")
    assert done.returncode == 2
    assert b"keywright setup" in done.stderr.splitlines()[-1]
    assert b"Traceback" not in done.stderr


@posix_only
@pytest.mark.parametrize(("variables", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour(tmp_path, variables, coloured):
    write(tmp_path, {"paper.tex": latex(FLAWED)})
    screen, terminal = os.openpty()
    process(tmp_path, "check", stdout=terminal, **variables)
    os.close(terminal)
    shown = os.read(screen, 4096)
    os.close(screen)
    assert b"weak-keyword" in shown
    assert (b"\x1b[" in shown) == coloured


@posix_only
def test_ctrl_c_ends_a_batch_that_waits_for_a_download(tmp_path):
    asked, released = threading.Event(), threading.Event()

    class Stalling(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.set()
            released.wait()

    write(tmp_path, {"one.tex": latex(), "two.tex": latex()})
    with http.server.HTTPServer(("127.0.0.1", 0), Stalling) as hub:
        threading.Thread(target=hub.handle_request, daemon=True).start()
        local = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
        environment = os.environ | local | {"KEYWRIGHT_HOME": str(tmp_path / "new")}
        with subprocess.Popen([*KEYWRIGHT, "check"], cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as check:
            try:
                assert asked.wait(60)
                check.send_signal(signal.SIGINT)
                _, errors = check.communicate(timeout=20)
            finally:
                check.kill()
                released.set()
    assert check.returncode == 130
    assert b"Traceback" not in errors
