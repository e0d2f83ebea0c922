"""How often the rules that read text without a model are right: masking, the gate and the built-in extractor."""
