"""The services for turns and status."""

from distilld.app.projects import ProjectServices


class ActivityServices(ProjectServices):
    pass
