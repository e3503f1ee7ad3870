"""ATen's operators, as steps."""
