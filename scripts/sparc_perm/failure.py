# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The ways in which a command's work can end early."""


class Failure(Exception):
    """The work went wrong. The message is for the user, with no traceback."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        #: The exit status, if it is not the command's usual one for a failure.
        self.status = status


class SetupError(Failure):
    """The work cannot start, so nothing has been learnt about its subject."""


class Interrupted(Exception):
    """The user has stopped the command. This is no verdict on the work."""
