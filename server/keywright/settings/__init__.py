"""A project's options, shared by the command line and the server."""

from keywright.settings.model import DeviceChoice, RuleName, Settings, Strictness

__all__ = ["DeviceChoice", "RuleName", "Settings", "Strictness"]
