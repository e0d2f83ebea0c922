"""The services for settings and browsing."""

from distilld.app.activity import ActivityServices


class PageServices(ActivityServices):
    pass
