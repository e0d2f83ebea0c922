"""What tests and benchmarks drive distilld with."""
