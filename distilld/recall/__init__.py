"""Bringing memories to an agent: the digest, skills and tools."""
