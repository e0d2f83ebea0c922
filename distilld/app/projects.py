"""The services for projects."""

from distilld.app.memories import MemoryServices


class ProjectServices(MemoryServices):
    pass
