"""The journal, and the pipeline that takes turns from logs to memories."""
