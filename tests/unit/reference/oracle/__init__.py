"""The shipped tasks, written a second time from their definitions, not from their references.

Each module is named after a folder of tasks, and each function after its task. It takes the task's
inputs in order, floats in fp64 and e8m0 and fp4x2 as bytes, and as keywords any dims that no shape
shows. It returns the output, or a tuple of them. Where not every draw is a valid input,
TASK_inputs takes the drawn ones in the same way, and returns valid ones.
"""
