"""The browser page: a local server over the store, the journal and the settings."""
