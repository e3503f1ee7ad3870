"""Turns a PyTorch problem into a kbench task. docs/internals/importer.md describes the method."""
