"""The entry point that Windows starts at logon."""

import sys

from distilld.core.home import Home
from distilld.services.supervisor import supervise

supervise(Home(sys.argv[1]))
