"""The failure that users are meant to read."""


class KeywrightError(Exception):
    """A job can't be done. The message is one line that names the cause and, where there is one, the fix."""
