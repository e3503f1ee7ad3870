"""A module's own tensors, and the task's values for them."""
