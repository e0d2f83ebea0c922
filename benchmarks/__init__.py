"""Speed and cost: `python -m benchmarks`. Memory quality: `python -m benchmarks.quality`."""
