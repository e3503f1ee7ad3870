#include "field.h"
#include "kbench/core/ascii.h"
#include "kbench/device/cpu_device.h"
#include "kbench/results/baseline.h"
#include "kbench/results/device_model.h"

namespace kbench {
namespace {

// "--partition=gpu" or "partition=gpu" becomes the latter.
std::string check_sbatch_option(std::string& text) {
  if (text.starts_with("--")) text.erase(0, 2);
  const std::string name = text.substr(0, text.find('='));
  // sbatch takes the start of an option's name for the whole.
  const auto means = [&name](const std::string& full) {
    return !name.empty() && full.starts_with(name);
  };
  for (const std::string reserved : {"array", "chdir", "error", "output", "wait", "wrap"}) {
    if (means(reserved)) throw InputError("kbench decides '" + reserved + "' itself");
  }
  for (const std::string idle : {"help", "test-only", "usage", "version"}) {
    if (means(idle)) throw InputError("with '" + idle + "' sbatch submits no job");
  }
  const bool is_one =
      !name.empty() && !name.starts_with('-') && name.find(' ') == std::string::npos;
  return is_one ? "" : "it is not one long option";
}

std::string drop_percent_sign(std::string& text) {
  if (text.ends_with('%')) text.pop_back();
  return "";
}

std::string to_lower_case(std::string& text) {
  text = ascii::lower(text);
  return "";
}

std::string check_cpu_arch(std::string& text) {
  to_lower_case(text);
  return text == kHostArch || can_emulate(text) ? "" : "the CPU device cannot run it";
}

std::string check_baseline(std::string& text) {
  text = baseline_word(text).value_or(text);
  return text.empty() ? "it is empty" : "";
}

// A request may switch it on, but never off.
OptionField confine_field() {
  OptionField field = options::field(&Settings::confine);
  field.store = [store = field.store](const std::string& text, Options& options) {
    const bool was_on = options.settings.confine;
    const bool is_valid = store(text, options);
    options.settings.confine |= was_on;
    return is_valid;
  };
  return field;
}

// Help and repeat commands keep this order.
std::vector<Option> make_option_table() {
  using C = Command;
  using Form = ConfigKey::Form;
  using options::field;
  constexpr unsigned kRuns = C::run | C::serve | C::request;
  constexpr unsigned kJudges = kRuns | C::tune | C::explain;
  constexpr unsigned kBuilds = kJudges | C::compile_only;
  constexpr unsigned kOpensDevice =
      C::run | C::serve | C::tune | C::validate | C::doctor | C::explain;
  constexpr unsigned kTakesTasks = C::compile_only | C::tune | C::validate | C::explain;
  const CLI::Validator not_empty = !CLI::IsMember({""});

  // clang-format off
  return {
      {.name = "PATH", .field = field(&Options::paths),
       .help = "A task's id, folder or config.yaml, a PyTorch problem, or any folder above them",
       .commands = C::run | C::compile_only | C::tune | C::explain, .required_by = kTakesTasks,
       .names_tasks = true},
      {.name = "PATH", .field = field(&Options::paths),
       .help = "A task's id, folder or config.yaml, or any folder above tasks",
       .commands = C::validate | C::list, .required_by = kTakesTasks, .names_tasks = true},
      {.name = "arch", .field = field(&Options::archs, {to_lower_case, ""}), .form = "TEXT",
       .help = "The GPU to compile for, such as gfx942 or sm_90",
       .commands = C::compile_only, .required_by = C::compile_only},
      {.name = "kernel", .field = field(&Options::kernels, not_empty), .form = "FILE|DIR",
       .help = "Use this in place of the task's own kernel",
       .commands = C::run | C::compile_only | C::tune | C::explain, .changes = Changes::jobs},

      {.name = "cases", .field = field(&Settings::cases), .form = "all|listed|smoke|source",
       .help = "By default all on a GPU, and smoke (with the hidden ones) on the CPU device",
       .commands = kBuilds | C::validate | C::restricted, .changes = Changes::verdict},
      {.name = "case", .field = field(&Settings::case_names, not_empty, Form::name), .form = "NAME",
       .help = "Run only this case",
       .commands = kJudges | C::restricted, .changes = Changes::verdict},
      {.name = "seed", .field = field(&Settings::seed), .form = "N>=0",
       .help = "Decides the inputs and hidden cases",
       .commands = kJudges | C::validate | C::restricted, .changes = Changes::seed_or_device},
      {.name = "device", .field = field(&DeviceRequest::which),
       .form = "auto|gpu|gpu:N|gpu:all|cpu|cpu:N",
       .help = "Where to run; auto is a GPU if there is one. cpu:N judges N kernels at once",
       .commands = kOpensDevice, .changes = Changes::seed_or_device},
      {.name = "arch", .field = field(&DeviceRequest::arch, {check_cpu_arch, ""}, Form::name),
       .form = "host|gfx90a|gfx942|gfx950|gfx1100|gfx1201",
       .help = "Use the CPU device, and interpret this GPU's code or compile for the host",
       .commands = kOpensDevice, .changes = Changes::seed_or_device},
      {.name = "wave-size", .field = field(&DeviceRequest::wave_size, CLI::IsMember({"32", "64"})),
       .form = "32|64", .help = "The CPU device's lanes per wave; by default those of --arch, or else 64",
       .commands = kOpensDevice, .changes = Changes::seed_or_device},
      {.name = "check", .field = field(&Options::checks, not_empty), .form = "NAME",
       .help = "Run only this check; with none, only show what is found",
       .commands = C::doctor},
      {.name = "dtype", .field = field(&Settings::dtype), .form = "fp32|fp16|bf16",
       .help = "One of the task's types; its first by default",
       .commands = kBuilds | C::restricted, .changes = Changes::each_case},
      {.name = "rtol", .field = field(&Tolerance::rtol), .form = "X>=0",
       .help = "The relative tolerance",
       .commands = kJudges | C::restricted, .changes = Changes::each_case},
      {.name = "atol", .field = field(&Tolerance::atol), .form = "X>=0",
       .help = "The absolute tolerance",
       .commands = kJudges | C::restricted, .changes = Changes::each_case},
      {.name = "timeout", .field = field(&Settings::timeout_seconds, CLI::PositiveNumber),
       .form = "SECONDS",
       .help = "The limit on a compile, and on the launches of one sample; 30 by default",
       .commands = kBuilds | C::validate | C::restricted, .changes = Changes::each_case},
      {.name = "define", .field = field(&Settings::defines), .form = "NAME=V",
       .help = "Define a macro, or pick a `tune` value",
       .commands = kBuilds | C::restricted, .changes = Changes::each_case},
      {.name = "include", .field = field(&Settings::include_folders, not_empty), .form = "DIR",
       .help = "Also look for includes here",
       .commands = kBuilds, .changes = Changes::each_case},
      {.name = "confine", .field = confine_field(),
       .help = "Let candidates read only the task's folder, tasks/common and --include folders",
       .commands = kBuilds, .changes = Changes::each_case},
      {.name = "allow-skips", .field = field(&Settings::allow_skips),
       .help = "Accept a right kernel that skips cases",
       .commands = kBuilds | C::restricted, .changes = Changes::verdict},
      {.name = "allow-tf32", .field = field(&Settings::allow_tf32),
       .help = "Let the baseline use TF32, and widen the tolerance to match",
       .commands = kJudges | C::restricted, .changes = Changes::each_case},
      {.name = "no-hidden", .field = field(&Settings::no_hidden),
       .help = "Leave out the hidden cases",
       .commands = kRuns | C::restricted, .changes = Changes::verdict},
      {.name = "fail-fast", .field = field(&Settings::fail_fast),
       .help = "Stop each kernel at its first failing case",
       .commands = kRuns | C::restricted, .changes = Changes::verdict},
      {.name = "baseline-only", .field = field(&Settings::baseline_only),
       .help = "Time the baselines alone",
       .commands = kRuns | C::restricted, .changes = Changes::each_case},
      {.name = "baseline", .field = field(&Settings::baseline, {check_baseline, ""}, Form::baseline),
       .form = "eager|compiled|best|FILE",
       .help = "What speedups are over; by default the task's, or else eager LibTorch",
       .commands = kJudges | C::restricted, .changes = Changes::each_case},
      {.name = "call", .field = field(&Settings::call, not_empty, Form::name), .form = "TEXT",
       .help = "How to call a candidate's host code, such as 'forward(x, weight, None, 3)'",
       .commands = kBuilds | C::restricted, .changes = Changes::each_case},
      {.name = "allow-in-place", .field = field(&Settings::allow_in_place),
       .help = "Let a candidate change its inputs",
       .commands = kJudges | C::restricted, .changes = Changes::each_case},
      {.name = "source-inputs", .field = field(&Settings::source_inputs),
       .help = "Import with the source's distributions, though others expose more mistakes",
       .commands = kBuilds | C::import | C::restricted, .changes = Changes::each_case},
      {.name = "train", .field = field(&Settings::train),
       .help = "Import batch norm with batch statistics; dropout stays off",
       .commands = kBuilds | C::import | C::restricted, .changes = Changes::each_case},
      {.name = "backward", .field = field(&Options::backward),
       .help = "Import the backward pass: gradients, from the output's", .commands = C::import},

      {.name = "dump", .field = field(&Settings::dump, not_empty), .form = "DIR",
       .help = "Save the inputs, outputs and answer of each sample that fails in this folder",
       .commands = C::run | C::explain, .changes = Changes::jobs},
      {.name = "isa", .field = field(&Options::isa),
       .help = "List the machine code beside the source", .commands = C::explain},

      {.name = "output", .field = field(&Options::output, not_empty), .form = "DIR",
       .help = "Save each result in this folder as it ends", .commands = C::run},
      {.name = "resume", .field = field(&Options::resume),
       .help = "Judge only what --output lacks, or has changed", .commands = C::run},
      {.name = "shard", .field = field(&Options::shard), .form = "I/N",
       .help = "Judge every Nth kernel, from the Ith; I counts from 0", .commands = C::run},
      {.name = "remote", .field = field(&Options::remote_host, not_empty, Form::name),
       .form = "HOST", .help = "Judge on this machine, through ssh",
       .commands = C::run, .changes = Changes::machine},
      {.name = "remote-kbench", .field = field(&Options::remote_kbench, not_empty, Form::name),
       .form = "PATH", .help = "The kbench there, if it is not on the PATH",
       .commands = C::run, .changes = Changes::machine},
      {.name = "slurm", .field = field(&Options::slurm_shards, CLI::Range(1.0, 999'999.0)),
       .form = "N>=1", .help = "Judge in a Slurm job array of N shards; needs --output",
       .commands = C::run},
      {.name = "sbatch",
       .field = field(&Options::sbatch_options, {check_sbatch_option, ""}, Form::pairs),
       .form = "NAME=V", .help = "A long option of sbatch, such as partition=gpu or time=30",
       .commands = C::run},
      {.name = "tuned", .field = field(&Options::tuned),
       .help = "Use the values that `tune` chose for this device",
       .commands = C::run, .changes = Changes::jobs},
      {.name = "tuned-file", .field = field(&Options::tuned_file, not_empty), .form = "FILE",
       .help = "The same, from the file that `tune --output` wrote",
       .commands = C::run, .changes = Changes::jobs},
      {.name = "watch", .field = field(&Options::watch),
       .help = "Judge again whenever a kernel or its task is saved", .commands = C::run},
      {.name = "config", .field = field(&Options::config), .form = "FILE",
       .help = "Take tasks and options from this YAML file; flags win", .commands = C::run},

      {.name = "output", .field = field(&Options::output), .form = "DIR",
       .help = "Save the code objects below this folder", .commands = C::compile_only},

      {.name = "unordered", .field = field(&Options::unordered),
       .help = "Answer each line as soon as it is judged", .commands = C::serve},
      {.name = "http", .field = field(&Options::http, not_empty), .form = "[HOST:]PORT",
       .help = "Serve HTTP here, on loopback by default; any other host needs KBENCH_TOKEN",
       .commands = C::serve},
      {.name = "mcp", .field = field(&Options::mcp),
       .help = "Give tools to an MCP client on standard input", .commands = C::serve},
      {.name = "tasks", .field = field(&Options::tasks_folder, not_empty), .form = "DIR",
       .help = "A request's task is an id below this folder, and never a path", .commands = C::serve},
      {.name = "queue", .field = field(&Options::queue_length, CLI::Range(1.0, 1e6)), .form = "N>=1",
       .help = "The most requests in hand at once; 256 by default", .commands = C::serve},
      {.name = "output", .field = field(&Options::output, not_empty), .form = "DIR",
       .help = "Save each result in this folder, for `report`", .commands = C::serve},

      {.name = "budget", .field = field(&Options::budget_seconds, CLI::PositiveNumber),
       .form = "SECONDS",
       .help = "End the search after this long; 60 by default, unless it is exhaustive",
       .commands = C::tune},
      {.name = "exhaustive", .field = field(&Options::exhaustive),
       .help = "Measure every configuration in full, as is done for up to 32", .commands = C::tune},
      {.name = "output", .field = field(&Options::output, not_empty), .form = "FILE",
       .help = "Save the choice here; by default in NAME.tuned.json, beside the kernel",
       .commands = C::tune},

      {.name = "PATH", .field = field(&Options::path),
       .help = "A PyTorch problem's .py file, or a folder of them",
       .commands = C::import, .required_by = C::import},
      {.name = "output", .field = field(&Options::output), .form = "DIR",
       .help = "The folder that gets a folder for each task",
       .commands = C::import, .required_by = C::import},
      {.name = "force", .field = field(&Options::force),
       .help = "Overwrite existing tasks' configs and references", .commands = C::import},
      {.name = "python", .field = field(&Settings::python, not_empty, Form::name), .form = "FILE",
       .help = "A Python with PyTorch, for .py files and compiled baselines; by default the build's, or else python3",
       .commands = C::import | C::run | C::compile_only | C::serve | C::tune | C::explain,
       .changes = Changes::jobs},
      {.name = "timeout", .field = field(&Options::import_seconds, CLI::Range(1.0, 1e6)),
       .form = "SECONDS", .help = "Processor time to convert one problem; 120 by default",
       .commands = C::import},
      {.name = "memory", .field = field(&Options::import_gibibytes, CLI::Range(1.0, 4096.0)),
       .form = "GIB", .help = "Memory to convert one problem; 3 by default", .commands = C::import},

      {.name = "DIR", .field = field(&Options::path),
       .help = "A folder for a new task, or an existing task",
       .commands = C::make_new, .required_by = C::make_new},
      {.name = "kernel", .field = field(&Options::starter_path), .form = "FILE|-",
       .help = "Where a starting kernel goes; by default the task's kernel file if that is "
               "missing, and otherwise standard output",
       .commands = C::make_new, .alias = "output"},
      {.name = "force", .field = field(&Options::force),
       .help = "Overwrite files", .commands = C::make_new},

      {.name = "OLD", .field = field(&Options::old_run),
       .help = "A folder from run --output, or a file from --json",
       .commands = C::compare, .required_by = C::compare},
      {.name = "NEW", .field = field(&Options::new_run),
       .help = "Likewise", .commands = C::compare, .required_by = C::compare},
      {.name = "threshold", .field = field(&Options::threshold_percent, {drop_percent_sign, ""}),
       .form = "PERCENT", .help = "The slowdown that is allowed; 5 by default",
       .commands = C::compare},

      {.name = "json", .field = field(&Options::json, not_empty), .form = "FILE|-",
       .help = "Write the results as JSON; - is standard output",
       .commands = ~(C::make_new | C::serve | C::request | C::restricted)},

      {.name = "RUN", .field = field(&Options::paths),
       .help = "A folder from `run --output` or a file from `--json`",
       .commands = C::report, .required_by = C::report},
      {.name = "csv", .field = field(&Options::csv, not_empty), .form = "FILE|-",
       .help = "A row for each result", .commands = C::report},
      {.name = "markdown", .field = field(&Options::markdown, not_empty), .form = "FILE|-",
       .help = "The summary, for a CI job's page", .commands = C::report},
      {.name = "junit", .field = field(&Options::junit, not_empty), .form = "FILE|-",
       .help = "JUnit XML, with a test for each result", .commands = C::report},
      {.name = "html", .field = field(&Options::html, not_empty), .form = "FILE|-",
       .help = "One self-contained page, with a table and plots", .commands = C::report},
      {.name = "arena", .field = field(&Options::arena, not_empty), .form = "DIR",
       .help = "AgentKernelArena's task_result.yaml for each result", .commands = C::report},
      {.name = "kernelbench", .field = field(&Options::kernelbench, not_empty), .form = "FILE|-",
       .help = "KernelBench's eval_results.json", .commands = C::report},
  };
  // clang-format on
}

}  // namespace

std::span<const Option> option_table() {
  static const std::vector<Option> table = make_option_table();
  return table;
}

}  // namespace kbench
