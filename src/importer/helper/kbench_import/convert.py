"""One problem, from its file to a task and the tensors of its proof."""

from typing import Any

from .cases import Cases, choose_cases
from .config_text import config_text, is_large_reduction
from .dims import Dims
from .host_text import host_lines
from .inits import choose_init
from .outbox import Outbox
from .probing import Prober
from .proof import Prover
from .reference_text import reference_text
from .refusal import is_out_of_memory
from .source import Source
from .tracing import Program
from .variables import Problem

MOST_NAMED = 3


def one_line(text: str) -> str:
    return "".join(letter for letter in " ".join(text.split()) if letter.isprintable())


def description_of(source: Source) -> str:
    first_paragraph = (vars(source.module_class).get("__doc__") or "").strip().split("\n\n")[0]
    text = one_line(first_paragraph or source.path.stem.replace("_", " "))
    return f"Backward pass: {text}" if source.backward else text


def warnings_about(program: Program, kept: frozenset[str]) -> list[str]:
    warnings = []
    loose = [one.name for one in program.inputs if choose_init(one, program, kept).approximate]
    if loose:
        more = f" and {len(loose) - MOST_NAMED} more" if len(loose) > MOST_NAMED else ""
        warnings.append(
            f"no init gives the source's values of {', '.join(loose[:MOST_NAMED])}{more}, "
            "so random ones stand in; check `init` in config.yaml"
        )
    if any(is_large_reduction(spec, program) for spec in program.outputs.values()):
        warnings.append(
            "a single number may be nearly constant at full size; "
            "`kbench validate --device gpu` checks that"
        )
    return warnings


def write_task(prober: Prober, cases: Cases, outbox: Outbox, source_inputs: bool) -> dict[str, Any]:
    program, source = prober.original.program, prober.problem.source
    prover = Prover(prober.problem, cases.proved, outbox)
    kept, results = prover.settle_inits(source_inputs)
    infinite = {
        name
        for result in results
        for name, tensor in zip(program.outputs, result, strict=True)
        if tensor.isinf().any()
    }
    dims = Dims(cases, prober.samples, prober.original)
    mode = "with batch statistics and no dropout" if source.train else "in eval mode"
    origin = f"{source.module_class.__name__} of {source.path.name}, {mode}."
    origin = f"the backward pass of {origin}" if source.backward else origin
    files = {"reference.py": reference_text(program, dims, one_line(f"Imported from {origin}"))}
    warnings = cases.warnings + warnings_about(program, kept)
    host = [] if source.backward else host_lines(program, dims, source.train, warnings)
    files["config.yaml"] = config_text(program, dims, kept, infinite, description_of(source), host)
    for name, text in files.items():
        outbox.add(f"task/{name}", text)
    return {"proofs": prover.write(kept, results), "warnings": warnings}


def convert(
    file: str, outbox: Outbox, source_inputs: bool, train: bool, backward: bool
) -> dict[str, Any]:
    prober = Prober(Problem(Source(file, train, backward)))
    variables = prober.problem.find_variables()
    # A size can pass on the meta device and fail on real values, as an index out of range does.
    for fewer, shrink_weights in ((variables, True), (variables, False), (variables[:1], False)):
        cases = choose_cases(prober, fewer, shrink_weights)
        try:
            return write_task(prober, cases, outbox, source_inputs)
        except Exception as error:
            if is_out_of_memory(error):
                raise
    return write_task(prober, choose_cases(prober, [], False), outbox, source_inputs)
