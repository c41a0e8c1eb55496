class ProjectError(Exception):
    """A request that cannot be carried out. The message is one line for the user."""
