"""The services for installing."""

from distilld.app.agent import AgentServices


class SetupServices(AgentServices):
    pass
