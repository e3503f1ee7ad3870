"""Runs the real module on drawn tensors, and saves both for kbench to check its reference."""

import zlib
from dataclasses import replace
from typing import Any

import torch

from .backward import by_origin, gradients
from .distributions import TensorSpec, draw
from .inits import choose_init
from .module_state import state_of, with_state
from .outbox import Outbox
from .probing import Sample
from .recipes import follow, recipe_of
from .refusal import Refusal, is_out_of_memory
from .run import output_tensors
from .training import mode_for
from .variables import Problem


class Prover:
    def __init__(self, problem: Problem, samples: dict[str, Sample], outbox: Outbox) -> None:
        self.problem = problem
        self.samples = samples
        self.outbox = outbox
        # Cases that have the same weights share them, in memory and on disk.
        self.drawn: dict[tuple[str, TensorSpec], torch.Tensor] = {}
        self.files: dict[int, str] = {}

    def inputs(self, sample: Sample, kept: frozenset[str]) -> list[torch.Tensor]:
        tensors = []
        for one in sample.program.inputs:
            key = one.name, replace(one.spec, distribution=choose_init(one, sample.program, kept))
            if key not in self.drawn:
                generator = torch.Generator().manual_seed(zlib.crc32(one.name.encode()))
                self.drawn[key] = draw(key[1], generator)
            tensors.append(self.drawn[key])
        return tensors

    def outputs(self, sample: Sample, kept: frozenset[str]) -> list[torch.Tensor]:
        origins = [one.origin for one in sample.program.inputs]
        given = dict(zip(origins, self.inputs(sample, kept), strict=True))
        wanted = {
            one: given[one].detach().requires_grad_() for one in sample.program.differentiated
        }
        given |= wanted
        with (
            self.problem.at(sample.point, sample.case_index) as (module, _, case),
            torch.set_grad_enabled(bool(wanted)),
        ):
            state = {
                name: given[name] if name in given else stand_in(tensor)
                for name, tensor in state_of(module).items()
            }
            # forward() may write to its arguments.
            leaves = [given[i].clone() if i in given else one for i, one in enumerate(case.leaves)]
            with with_state(module, state), mode_for(self.problem.source.train):
                outputs = output_tensors(case.call(module, leaves))
            if not wanted:
                return outputs
            return list(gradients(by_origin(outputs, len(leaves)), given, wanted).values())

    def finite_outputs(self, kept: frozenset[str]) -> list[list[torch.Tensor]] | None:
        """None if these draws are not valid for the module."""
        try:
            results = [self.outputs(sample, kept) for sample in self.samples.values()]
        except Exception as error:
            if is_out_of_memory(error):
                raise
            return None
        finite = all(tensor.isfinite().all() for result in results for tensor in result)
        return results if finite else None

    def settle_inits(self, source_inputs: bool) -> tuple[frozenset[str], list[list[torch.Tensor]]]:
        """The inputs that must keep the source's distribution, and the outputs that they give."""
        inputs = next(iter(self.samples.values())).program.inputs
        everything = frozenset(one.name for one in inputs)
        arguments = [one.name for one in inputs if not one.is_state]
        first_choice = everything if source_inputs else frozenset()
        if results := self.finite_outputs(first_choice):
            return first_choice, results
        for kept in [] if source_inputs else [frozenset(arguments), everything]:
            if results := self.finite_outputs(kept):
                for name in arguments:
                    if freer := self.finite_outputs(kept - {name}):
                        kept, results = kept - {name}, freer
                return kept, results
        for kept in (first_choice, everything):  # Infinities may be meant, as in a masked score.
            results = [self.outputs(sample, kept) for sample in self.samples.values()]
            if not any(tensor.isnan().any() for result in results for tensor in result):
                return kept, results
        raise Refusal("not_finite", "the module returns NaN, even on the source's own inputs")

    def write(
        self, kept: frozenset[str], results: list[list[torch.Tensor]]
    ) -> list[dict[str, Any]]:
        proofs = []
        for (case, sample), outputs in zip(self.samples.items(), results, strict=True):
            inputs = self.inputs(sample, kept)
            for tensor in inputs:
                if id(tensor) not in self.files:
                    self.files[id(tensor)] = f"input{len(self.files)}"
                    self.outbox.add(self.files[id(tensor)], tensor)
            names = [f"{case}_output{i}" for i in range(len(outputs))]
            for name, tensor in zip(names, outputs, strict=True):
                self.outbox.add(name, tensor.double())
            files = [self.files[id(tensor)] for tensor in inputs]
            proofs.append({"case": case, "inputs": files, "outputs": names})
        return proofs


def stand_in(unused: torch.Tensor) -> torch.Tensor:
    if unused.is_meta and (recipe := recipe_of(unused)):
        return follow(recipe, {})
    return torch.zeros(unused.shape, dtype=unused.dtype) if unused.is_meta else unused
