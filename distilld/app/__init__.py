"""The parts of distilld for one DSH home, each made when it is first needed."""

from distilld.app.setup import SetupServices


class App(SetupServices):
    pass
