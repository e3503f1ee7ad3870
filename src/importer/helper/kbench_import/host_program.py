"""A program, with the calls that a candidate's host code would get at the same size."""

import torch
from torch.utils._pytree import tree_leaves

from .distributions import TensorSpec
from .functional_form import FunctionalForm
from .host_calls import HostCall, Origin
from .refusal import reason_and_cause
from .source import Arguments
from .tracing import Program, trace


def trace_with_calls(
    module: torch.nn.Module, init: Arguments, case: Arguments, functional: FunctionalForm
) -> Program:
    source = functional.problem
    if source.backward:  # Host code has no form for it.
        return trace(module, case, source.train, set(), backward=True)
    given, cause = None, ""
    try:
        given = functional.arguments(module, init, case) if functional.exists else None
    except Exception as error:
        cause = reason_and_cause(error)[1].removeprefix("Unwritable: ")
    passed = {leaf.place for leaf in tree_leaves(given) if isinstance(leaf, Origin)}
    program = trace(module, case, source.train, passed)

    names = {one.origin: one.name for one in program.inputs}
    leaves = [
        Origin(i) if isinstance(one, TensorSpec) else one for i, one in enumerate(case.leaves)
    ]
    program.host_calls["init"] = HostCall(names).write("ModelNew", *init.unflattened())
    program.host_calls["forward"] = HostCall(names).write("forward", *case.unflattened(leaves))
    if given:
        program.host_calls["call"] = HostCall(names).write("forward", *given)
    elif cause:
        program.host_calls["call"] = HostCall(names, cause)
    return program
