"""Getting an encoder through the hub's real client, from a local hub."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from keywright.backends.encoder import ENGLISH, MULTILINGUAL
from keywright.backends.encoder_files import ONNX_MODEL, torch_folder, version
from keywright.backends.tokenizer import TOKENIZER
from keywright.progress import SILENT

from ..drafts import latex, write
from ..faults import complaint, finished, posix_only, serving_hub


@pytest.fixture
def hub(tmp_path):
    with serving_hub(tmp_path / "client") as hub:
        yield hub


@pytest.fixture
def check(hub, tmp_path):
    """Checks a good paper as a new user."""
    write(tmp_path, {"paper.tex": latex()})
    defaults = hub.variables | {"KEYWRIGHT_HOME": tmp_path / "home"}
    return lambda **options: finished(tmp_path, "check", "paper.tex", "--device", "cpu", **defaults | options)


@pytest.fixture
def encoder(tmp_path):
    return tmp_path / "home/encoders" / version(ENGLISH) / "onnx"


def test_an_expired_token_stops_nothing_and_no_telemetry_is_sent(hub, check):
    assert check(HF_TOKEN="expired").status == 0
    assert all("all-MiniLM-L6-v2" in path for path, _ in hub.requests)
    assert not any("torch" in headers["User-Agent"] for _, headers in hub.requests)


def test_a_private_hub_needs_its_token(hub, check):
    hub.valid_token = "placeholder"
    assert "set HF_TOKEN" in complaint(check())
    assert check(HF_TOKEN="placeholder").status == 0


def test_offline_mode_is_obeyed_and_named(hub, check):
    assert "unset HF_HUB_OFFLINE" in complaint(check(HF_HUB_OFFLINE=1))
    assert hub.requests == []


def test_a_model_without_weights_is_not_kept(hub, check, encoder):
    del hub.files[ONNX_MODEL]
    assert f"has no {ONNX_MODEL}" in complaint(check())
    assert not encoder.exists()


def test_progress_counts_all_files_as_one(hub, tmp_path):
    program = f"""
import contextlib
from keywright.backends.encoder_files import onnx_folder
class Printing:
    task = lambda self, title: contextlib.nullcontext(lambda *step: print(list(step)))
onnx_folder({ENGLISH!r}, Printing())
"""
    variables = os.environ | hub.variables | {"KEYWRIGHT_HOME": str(tmp_path / "home")}
    printed = subprocess.check_output([sys.executable, "-c", program], env=variables)
    done, totals = zip(*map(json.loads, printed.splitlines()), strict=True)
    assert set(totals) == {done[-1]} == {sum(map(len, hub.files.values()))}
    assert list(done) == sorted(done)


def test_an_encoder_that_would_not_fit_is_not_fetched(hub, check):
    hub.claimed_size = 10**17
    assert "MB): make room" in complaint(check())


@posix_only
def test_a_download_that_fills_the_disk_gives_the_room_back(check, encoder):
    assert "make room, or set KEYWRIGHT_HOME" in complaint(check(room=1_000_000))
    assert not [path for path in encoder.parent.iterdir() if path.is_dir()]


@posix_only
def test_a_conversion_that_fills_the_disk_says_so(hub, tmp_path, encoder):
    write(encoder, hub.files)
    downloaded = encoder.parents[1] / version(MULTILINGUAL) / "torch"
    downloaded.parent.mkdir()
    downloaded.symlink_to(torch_folder(MULTILINGUAL, SILENT))
    command = ("setup", "--language", "ru", "--no-library", "--device", "cpu")
    result = finished(tmp_path, *command, room=100_000, KEYWRIGHT_HOME=tmp_path / "home", **hub.variables)
    assert "make room, or set KEYWRIGHT_HOME" in complaint(result)
    assert hub.requests == []


def test_a_damaged_encoder_says_how_to_mend_it(hub, check, encoder):
    advice = f"{encoder} is damaged: delete that folder"
    for damaged in (ONNX_MODEL, TOKENIZER):
        write(encoder, hub.files | {damaged: hub.files[damaged][:5000]})
        assert advice in complaint(check())
    shutil.rmtree(encoder)
    write(encoder.with_suffix(".partial"), {"left-by-a-kill.onnx": ""})
    assert check().status == 0
    assert {path.relative_to(encoder).as_posix() for path in encoder.rglob("*.*")} == set(hub.files)
