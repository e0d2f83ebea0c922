"""Memories on disk. The Markdown files are the truth; everything else is derived from them."""
