"""Timing calls and processes, and printing the figures."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple
from unittest.mock import patch

import psutil

from keywright.folders import cache_folder, data_folder

KEYWRIGHT = [sys.executable, "-m", "keywright"]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The highest resident size seen."""
    output: bytes

    def __str__(self):
        return f"{self.seconds:.{2 if self.seconds < 10 else 0}f} s, {self.megabytes:,.0f} MB"


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def empty_cache():
    shutil.rmtree(cache_folder(), ignore_errors=True)


def cold(*command, statuses=(0,)):
    """A whole process that finds no embedding in the cache."""
    empty_cache()
    start, sizes = time.perf_counter(), [0]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def watch():
        with suppress(psutil.Error):
            while True:
                sizes.append(process.memory_info().rss)
                time.sleep(0.02)

    threading.Thread(target=watch, daemon=True).start()
    output, errors = process.communicate()
    if process.returncode not in statuses:
        sys.exit(errors.decode())
    return Run(time.perf_counter() - start, max(sizes) / 2**20, output)


def keywright(*arguments):
    return cold(*KEYWRIGHT, *arguments, statuses=(0, 1) if arguments[0] == "check" else (0,))  # 1 is for findings.


@contextmanager
def new_home(folder, *borrowed):
    """A data folder that has only these parts of the present one."""
    folder.mkdir(parents=True)
    for name in borrowed:
        (folder / name).symlink_to((data_folder() / name).resolve(strict=True), target_is_directory=True)
    with patch.dict(os.environ, KEYWRIGHT_HOME=str(folder)):
        yield


def print_table(columns, rows):
    """In Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
