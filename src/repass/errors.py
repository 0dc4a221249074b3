"""The error that users are meant to read."""


class InputError(ValueError):
    """A fault in the user's files or settings. Commands show its message without a traceback."""
