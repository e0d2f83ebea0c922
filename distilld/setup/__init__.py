"""Installing the bridge and the service, and checking that they work."""
