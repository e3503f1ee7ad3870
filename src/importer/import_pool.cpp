#include "import_pool.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <list>
#include <nlohmann/json.hpp>

#include "kbench/core/temporary_folder.h"
#include "kbench/process/child_group.h"
#include "kbench/process/interrupt.h"
#include "kbench/process/process_usage.h"
#include "kbench/record/host_process.h"
#include "kbench/reference/reference.h"

namespace kbench {
namespace {

// What a whole network may need. Most problems take far less.
constexpr long kBytesPerImport = 2L << 30;

auto packed_fields(auto& outcome) {
  return std::tie(outcome.kind, outcome.reason, outcome.message, outcome.warnings,
                  outcome.proved_cases, outcome.seconds, outcome.config, outcome.reference);
}

// MessagePack keeps strings that are not text.
std::string as_message_pack(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(value, bytes);
  return bytes;
}

struct ImportWorker {
  ImportWorker(std::size_t place, const ImportOrder& order, const std::filesystem::path& server,
               bool has_company)
      : index(place), work("kbench-import-"), process([&](int socket) {
          if (has_company) use_one_torch_thread();
          std::string outcome, machine_error;
          try {
            outcome = pack_outcome(import_one(order, server, work.path() / "problem"));
          } catch (const MachineError& error) {
            machine_error = error.what();
          }
          Channel(FileDescriptor(socket))
              .send(frame_of(as_message_pack(nlohmann::json::array({outcome, machine_error}))));
        }) {}

  // Nothing while it works.
  std::optional<ImportOutcome> collect(const ImportSource& source) {
    process.attend();
    Channel& channel = process.channel();
    channel.receive(0);
    if (const std::optional<std::string> frame = channel.take_frame()) {
      const auto [outcome, machine_error] =
          nlohmann::json::from_msgpack(*frame).get<std::pair<std::string, std::string>>();
      if (!machine_error.empty()) throw MachineError(machine_error);
      return unpack_outcome(outcome, source);
    }
    if (channel.is_open()) return std::nullopt;
    ImportOutcome outcome{source};
    refuse_import(outcome, "crashed", "the process that imported it ended without a result");
    return outcome;
  }

  std::size_t index;
  TemporaryFolder work;
  ChildGroup process;
};

std::size_t most_import_workers() {
  const long by_memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / kBytesPerImport;
  return std::clamp<std::size_t>(by_memory, 1, usable_cores());
}

}  // namespace

std::string pack_outcome(const ImportOutcome& outcome) {
  return as_message_pack(
      nlohmann::json::array({outcome.source.file.string(), packed_fields(outcome)}));
}

ImportOutcome unpack_outcome(const std::string& bytes, const ImportSource& source) {
  const auto packed = nlohmann::json::from_msgpack(bytes);
  ImportOutcome outcome{source};
  std::size_t index = 0;
  std::apply([&](auto&... field) { (packed.at(1).at(index++).get_to(field), ...); },
             packed_fields(outcome));
  replace_path(outcome, packed.at(0).get<std::string>(), source.file);
  return outcome;
}

void import_in_parallel(const std::vector<ImportOrder>& orders,
                        const std::function<void(std::size_t order, ImportOutcome)>& report) {
  if (orders.empty()) return;
  const std::string& python = orders.front().options.settings.python;
  PythonServer::start(python);
  warm_up_torch();  // Once, for every process that proves, and while Python starts.
  const std::size_t most = std::min(most_import_workers(), orders.size());
  std::list<ImportWorker> workers;
  for (std::size_t next = 0; interrupt_signal() == 0;) {
    for (; next < orders.size() && workers.size() < most; ++next)
      workers.emplace_back(next, orders[next], PythonServer::start(python), most > 1);
    if (workers.empty()) return;
    std::vector<pollfd> watched;
    watched.reserve(workers.size());
    for (ImportWorker& worker : workers)
      watched.push_back({worker.process.channel().descriptor(), POLLIN});
    poll(watched.data(), watched.size(), Channel::kWaitMilliseconds);
    PythonServer::attend();
    workers.remove_if([&](ImportWorker& worker) {
      std::optional<ImportOutcome> outcome = worker.collect(orders[worker.index].source);
      if (!outcome) return false;
      report(worker.index, *std::move(outcome));
      return true;
    });
  }
}

}  // namespace kbench
