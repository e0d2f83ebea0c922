"""The command line, the page, MCP and the bridge. Each parses, calls one service and prints."""
