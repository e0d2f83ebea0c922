"""The services for agents."""

from distilld.app.page import PageServices


class AgentServices(PageServices):
    pass
