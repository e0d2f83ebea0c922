"""The journal, and the way from logs to memories. The daemon and the replay are its two drivers."""
