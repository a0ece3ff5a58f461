"""The CPU back end: an int8 model under ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime

from keywright.backends.encoder import Vectors, normalise
from keywright.backends.encoder_files import ONNX_MODEL, DamagedError, onnx_folder, version
from keywright.backends.tokenizer import load_tokenizer, opening, shortened
from keywright.progress import Progress


class OnnxEncoder:
    """Runs one text at a time, on all cores.

    Dynamic quantisation scales by the whole batch, so in a batch a text's vector would depend on its neighbours.
    """

    def __init__(self, name: str, progress: Progress, threads: int | None = None) -> None:
        self.identity = f"{version(name)} int8"
        self._threads = threads or min(os.cpu_count() or 1, 16)
        folder = onnx_folder(name, progress)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(folder / ONNX_MODEL, options, ["CPUExecutionProvider"])
            self._tokenize = load_tokenizer(folder)
        except Exception as error:  # These libraries raise bare exceptions.
            raise DamagedError(folder) from error
        self._inputs = [node.name for node in self._session.get_inputs()]

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        rows: list[Vectors | None] = [None] * len(texts)
        waiting = iter(range(len(texts)))

        def work() -> None:
            for index in waiting:
                rows[index] = self._encode_one(texts[index], max_tokens)

        # A pool for each call: its threads inherit the caller's priority, and no caller queues behind another.
        with ThreadPoolExecutor(self._threads) as pool:
            helpers = [pool.submit(work) for _ in range(min(self._threads, len(texts)) - 1)]
            try:
                work()
            finally:
                sum(1 for _ in waiting)  # After Ctrl-C, leave the helpers nothing to do.
            for helper in helpers:
                helper.result()
        return normalise(np.array(rows, dtype=np.float32))

    def _encode_one(self, text: str, max_tokens: int) -> Vectors:
        ids = np.array([shortened(self._tokenize(opening(text, max_tokens)), max_tokens)], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens: Vectors = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        pooled: Vectors = tokens.sum(axis=0)
        return pooled
