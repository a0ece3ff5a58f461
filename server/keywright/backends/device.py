"""Choosing where the encoder runs, without importing torch on a machine that has no GPU."""

import ctypes
import platform
import sys
from dataclasses import dataclass

from keywright.errors import KeywrightError
from keywright.settings import DeviceChoice

_CUDA_DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
_FIXES = {
    "cuda": "install a CUDA build of torch that fits the driver, from https://pytorch.org/get-started/locally/",
    "mps": "install an arm64 build of Python and torch, on macOS 14 or later",
}


@dataclass(frozen=True)
class Device:
    name: str
    reason: str


CPU = Device("cpu", "asked for")


def choose_device(choice: DeviceChoice = "auto", *, sustained: bool = True) -> Device:
    """`sustained` says that the job is long enough to repay the seconds that a GPU takes to start."""
    if choice == "cpu":
        return CPU
    if choice != "auto":
        if not _torch_can_use(choice):
            raise KeywrightError(f"torch can't use the device {choice}: choose another, or {_FIXES[choice]}")
        return Device(choice, "asked for")
    if not sustained:
        return Device("cpu", "a short job ends before a GPU would start")
    gpu = _find_gpu()
    if gpu is None:
        return Device("cpu", "no GPU found")
    if not _torch_can_use(gpu):
        return Device("cpu", f"there is a GPU, but the installed torch can't use it: {_FIXES[gpu]}")
    return Device(gpu, "found a GPU")


def _find_gpu() -> str | None:
    if sys.platform == "darwin" and platform.machine() == "arm64":
        return "mps"
    try:
        driver = ctypes.CDLL(_CUDA_DRIVER)
    except OSError:
        return None
    # The driver may be installed without a card; cuInit then returns CUDA_ERROR_NO_DEVICE.
    return "cuda" if driver.cuInit(0) == 0 else None


def _torch_can_use(gpu: str) -> bool:
    import torch

    return torch.cuda.is_available() if gpu == "cuda" else torch.backends.mps.is_available()
