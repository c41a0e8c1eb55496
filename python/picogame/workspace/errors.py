class ProjectError(Exception):
    """A request that cannot be carried out. The message is one line for the user."""


class NoRoom(ProjectError):
    """The board's drive is too full."""
