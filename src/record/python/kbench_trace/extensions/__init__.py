"""The C++ that a module builds and calls."""
