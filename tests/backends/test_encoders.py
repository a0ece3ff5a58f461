import os
import shutil
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest

from keywright.backends.device import CPU, Device, choose_device
from keywright.backends.embedding_cache import CachedEncoder, VectorStore
from keywright.backends.encoder import ENGLISH, MULTILINGUAL
from keywright.backends.encoder_files import ONNX_MODEL, onnx_folder, torch_folder, version
from keywright.backends.encoders import Encoders
from keywright.backends.tokenizer import PIECES, general_tokenizer, load_tokenizer
from keywright.errors import KeywrightError
from keywright.progress import SILENT, Progress

from ..drafts import ABSTRACT, latex

TEXTS = ["dependency parsing", "syntactic analysis", "coral reef", ABSTRACT]


class Counting:
    """The real encoder, with a record of what it was asked."""

    def __init__(self, encoder):
        self.encoder, self.identity, self.asked = encoder, encoder.identity, []

    def encode(self, texts, max_tokens):
        self.asked += texts
        return self.encoder.encode(texts, max_tokens)


def without_gpu():
    if choose_device().name != "cpu":
        pytest.skip("this machine has a GPU")


def test_near_meanings_have_near_vectors(encoders):
    parsing, syntax, reef, _ = encoders.plain(ENGLISH).encode(TEXTS, 64)
    assert parsing @ syntax > parsing @ reef + 0.3


def test_the_multilingual_encoder_joins_the_languages(encoders):
    russian, english, other = encoders.plain(MULTILINGUAL).encode(
        ["машинный перевод", "machine translation", "soil"], 24
    )
    assert russian @ english > russian @ other + 0.4


def test_the_small_multilingual_tokenizer_is_chosen_and_gives_the_same_ids():
    folder = onnx_folder(MULTILINGUAL, SILENT)
    assert (folder / PIECES).is_file()
    for text in (*TEXTS, "", " Нейронные\u00a0сети и ёлки:\n«ﬁne» 𝛼 \ue000\ue001 № 5"):
        assert load_tokenizer(folder)(text) == general_tokenizer(folder)(text)


def test_a_converted_encoder_is_as_readable_as_any_new_file():
    files = [file for file in onnx_folder(MULTILINGUAL, SILENT).rglob("*") if file.is_file()]
    assert len({file.stat().st_mode for file in files}) == 1


@pytest.mark.parametrize("damaged", [f"{ONNX_MODEL}.data", PIECES])
def test_a_converted_encoder_that_was_cut_short_is_named(tmp_path, monkeypatch, damaged):
    whole = onnx_folder(MULTILINGUAL, SILENT)
    monkeypatch.setenv("KEYWRIGHT_HOME", str(tmp_path))
    copy = shutil.copytree(whole, tmp_path / "encoders" / version(MULTILINGUAL) / "onnx")
    os.truncate(copy / damaged, (copy / damaged).stat().st_size // 2)
    with pytest.raises(KeywrightError, match="is damaged: delete that folder"):
        Encoders(CPU).load(MULTILINGUAL)


def test_damaged_weights_are_named_by_the_gpu_back_end_too(tmp_path):
    from keywright.backends.torch_encoder import TorchEncoder

    copy = shutil.copytree(torch_folder(ENGLISH, SILENT), tmp_path / "encoder")
    os.truncate(copy / "model.safetensors", 1000)
    with pytest.raises(KeywrightError, match="is damaged: train it again"):
        TorchEncoder(str(copy), SILENT, "cpu")


def test_an_encoder_that_is_trained_again_leaves_no_old_conversion(tmp_path, monkeypatch):
    local = shutil.copytree(torch_folder(ENGLISH, SILENT), tmp_path / "encoder")
    monkeypatch.setenv("KEYWRIGHT_HOME", str(tmp_path / "home"))
    old = onnx_folder(str(local), SILENT)
    (local / "model.safetensors").touch()
    new = onnx_folder(str(local), SILENT)
    assert (old.exists(), (new / ONNX_MODEL).exists()) == (False, True)


def test_a_vector_does_not_depend_on_its_batch(encoders):
    encoder = encoders.plain(ENGLISH)
    assert np.array_equal(encoder.encode(TEXTS, 64), [encoder.encode([text], 64)[0] for text in TEXTS])


def test_the_cache_embeds_a_text_once_and_changes_no_vector(encoders, tmp_path):
    counting = Counting(encoders.plain(ENGLISH))
    fresh = CachedEncoder(counting, VectorStore(tmp_path / "cache")).encode(TEXTS + TEXTS, 64)
    stored = CachedEncoder(counting, VectorStore(tmp_path / "cache")).encode(TEXTS + TEXTS, 64)
    assert counting.asked == TEXTS
    assert np.array_equal(fresh, stored)


def test_a_corrupt_cache_is_rebuilt(encoders, tmp_path):
    (tmp_path / "cache").write_bytes(b"no database " * 1000)
    counting = Counting(encoders.plain(ENGLISH))
    encoder = CachedEncoder(counting, VectorStore(tmp_path / "cache"))
    assert np.array_equal(encoder.encode(TEXTS, 64), encoder.encode(TEXTS, 64))
    assert counting.asked == TEXTS


def test_a_cache_that_cannot_be_written_is_done_without(encoders, tmp_path):
    (tmp_path / "file").touch()
    encoder = CachedEncoder(encoders.plain(ENGLISH), VectorStore(tmp_path / "file" / "cache"))
    assert encoder.encode(TEXTS, 64).shape == (4, 384)


def test_the_cache_is_bounded(tmp_path):
    store = VectorStore(tmp_path / "cache", slots=10)
    vectors = {number.to_bytes(16): b"vector" for number in range(100)}
    store.put(vectors)
    assert len(store.get(list(vectors))) == 10


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_the_back_ends_agree(encoders, name):
    from keywright.backends.torch_encoder import TorchEncoder

    by_torch = TorchEncoder(name, SILENT, choose_device().name).encode(TEXTS, 64)
    assert (by_torch * encoders.plain(name).encode(TEXTS, 64)).sum(axis=1).min() > 0.97


def test_the_gpu_back_end_keeps_many_texts_in_order_and_gives_the_model_s_own_vectors():
    from sentence_transformers import SentenceTransformer

    from keywright.backends.torch_encoder import TorchEncoder

    texts = [ABSTRACT[: number * 7 % 600] for number in range(700)]
    ours = TorchEncoder(ENGLISH, SILENT, choose_device().name).encode(texts, 64)
    model = SentenceTransformer(str(torch_folder(ENGLISH, SILENT)), device="cpu")
    model.max_seq_length = 64
    assert (ours[::23] * model.encode(texts[::23], normalize_embeddings=True)).sum(axis=1).min() > 0.999


def test_a_failing_gpu_is_reported_once_and_the_cpu_goes_on(encoders):
    without_gpu()
    notes = []

    class Listening(Progress):
        note = staticmethod(notes.append)

    failing = Encoders(Device("cuda", "asked for"), Listening())
    for _ in range(2):
        assert np.array_equal(failing.plain(ENGLISH).encode(TEXTS, 64), encoders.plain(ENGLISH).encode(TEXTS, 64))
    assert len(notes) == 1
    assert failing.device.name == "cpu"


def test_a_device_that_is_not_there_is_refused_with_the_fix():
    without_gpu()
    with pytest.raises(KeywrightError, match="install a CUDA build"):
        choose_device("cuda")


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's driver")
@pytest.mark.parametrize(("answer", "shown"), [(0, "torch can't use it: install a CUDA build"), (100, "no GPU found")])
def test_status_gives_the_fix_for_a_gpu_that_torch_cannot_use(program, tmp_path, answer, shown):
    without_gpu()
    (tmp_path / "driver.c").write_text(f"int cuInit(unsigned flags) {{ return {answer}; }}")
    subprocess.run([program("cc"), "-shared", "-o", "libcuda.so.1", "driver.c"], cwd=tmp_path, check=True)
    command, variables = [sys.executable, "-m", "keywright", "status"], {"LD_LIBRARY_PATH": str(tmp_path)}
    assert shown in subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables, text=True)


def test_a_check_on_a_cpu_imports_no_torch(encoders, tmp_path):
    without_gpu()
    encoders.load(ENGLISH)
    (tmp_path / "paper.tex").write_text(latex())
    program = (
        "import sys; from keywright.cli import main; from keywright.backends.device import choose_device;"
        "choose_device(); sys.exit(main(['check']) or 'torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_without_the_hub_a_check_fails_and_says_what_to_do(tmp_path):
    class Down(SimpleHTTPRequestHandler):
        def send_head(self):
            self.send_error(503)

    (tmp_path / "paper.tex").write_text(latex())
    with HTTPServer(("127.0.0.1", 0), Down) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        variables = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "KEYWRIGHT_HOME": str(tmp_path / "home")}
        command = [sys.executable, "-m", "keywright", "check"]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True)
        hub.shutdown()
    assert done.returncode == 2
    assert "keywright setup" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("KEYWRIGHT_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(KeywrightError, match=r"can't store an encoder in .*KEYWRIGHT_HOME"):
        Encoders(CPU).load(ENGLISH)
