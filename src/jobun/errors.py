"""The errors that users see. Each message is one line that names the cause."""


class JobunError(Exception):
    """A failure that its message explains; faces print it without a traceback."""


class InputError(JobunError):
    """A question, citation, date or option that cannot be used as given."""


class NotFoundError(InputError):
    """A law or provision that the library does not hold."""


class SourceError(JobunError):
    """A file or download that cannot be read as what it should be."""


class LibraryError(JobunError):
    """A library that is missing, busy, damaged or of a newer format."""
