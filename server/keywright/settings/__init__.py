"""A project's options, shared by the command line and the server."""

from keywright.settings.model import DeviceChoice, Settings, Strictness

__all__ = ["DeviceChoice", "Settings", "Strictness"]
