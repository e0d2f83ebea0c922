"""Indexes the session folders that standard input lists, for the DSH home that is its argument."""

import json
import sys

from distilld.app import App

if __name__ == "__main__":
    App(sys.argv[1]).sessions.catch_up(folders=json.load(sys.stdin))
