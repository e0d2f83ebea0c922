"""A turn becomes proposed memories, and those are fused into the store."""
