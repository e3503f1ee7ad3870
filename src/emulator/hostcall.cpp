#include "hostcall.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

#include "kbench/emulator/machine.h"
#include "print_format.h"
#include "wave/lanes.h"

// A wave pops a packet from the free stack, fills a slot for each lane, pushes it on the ready
// stack, and sleeps until the host clears its ready bit. The layout is that of ROCm's device
// library.
namespace kbench::emulator {
namespace hostcalls {

// A wave does not check whether the free stack is empty, so there is one for each that may be
// alive.
constexpr u64 kPackets = 2048;
constexpr std::size_t kMostOpenMessages = kPackets * kMostLanes;
constexpr std::size_t kMostHeldWords = std::size_t{8} << 20;
constexpr u32 kPrintService = 2, kMemoryService = 3;
constexpr u32 kReady = 1;

struct Header {
  u64 next;  // A packet's index, below a tag that counts its uses. 0 ends a stack.
  u64 lanes;
  u32 service;
  u32 control;
};

// A part of a message: its first word describes the rest, and takes the answer.
using Slot = std::array<u64, 8>;
using Payload = std::array<Slot, kMostLanes>;
constexpr u64 kBegins = 1, kEnds = 2;
constexpr int kLengthShift = 5, kIdShift = 8;

struct Buffer {
  Header* header_address;
  Payload* payload_address;
  void* doorbell_address;
  u64 free_stack;
  u64 ready_stack;
  u64 index_mask;

  std::array<u64, 8> doorbell;  // A signal with no mailbox, which a wave only counts up.
  std::array<Header, kPackets> headers;
  std::array<Payload, kPackets> payloads;
};

[[noreturn]] void refuse(const std::string& what) {
  throw Fault(Fault::Kind::crash, "the kernel " + what);
}

}  // namespace hostcalls

struct Hostcall::State {
  using Print = std::function<void(std::string_view, bool)>;

  // calloc leaves the pages of unused payloads untouched.
  std::unique_ptr<hostcalls::Buffer, void (*)(void*)> buffer{
      static_cast<hostcalls::Buffer*>(std::calloc(1, sizeof(hostcalls::Buffer))), std::free};
  std::map<u64, std::vector<u64>> open_messages;
  std::size_t held_words = 0;
  u64 next_id = 0;

  void take_part(hostcalls::Slot& slot, const Print& print) {
    using namespace hostcalls;
    const u64 description = slot[0];
    const bool begins = (description & kBegins) != 0;
    const u64 id = begins ? next_id++ : description >> kIdShift;
    const auto message = begins ? open_messages.try_emplace(id).first : open_messages.find(id);
    if (message == open_messages.end()) refuse("added to a printf that it had not begun");

    std::vector<u64>& words = message->second;
    const std::size_t count =
        std::min(description >> kLengthShift & 7, kLongestMessage / sizeof(u64) - words.size());
    words.insert(words.end(), slot.data() + 1, slot.data() + 1 + count);
    held_words += count;
    if (open_messages.size() > kMostOpenMessages || held_words > kMostHeldWords) {
      refuse("has too much unfinished printing");
    }
    slot[0] = id << kIdShift;
    if ((description & kEnds) == 0) return;

    // The first word chooses the stream.
    const std::string text = words.empty() ? "" : format_message(std::span(words).subspan(1));
    if (!text.empty()) print(text, (words[0] & 1) != 0);
    slot[0] = text.size();
    held_words -= words.size();
    open_messages.erase(message);
  }
};

Hostcall::Hostcall() : state_(std::make_unique<State>()) {
  using hostcalls::kPackets;
  if (!state_->buffer) throw std::bad_alloc();
  hostcalls::Buffer& buffer = *state_->buffer;
  buffer.header_address = buffer.headers.data();
  buffer.payload_address = buffer.payloads.data();
  buffer.doorbell_address = buffer.doorbell.data();
  buffer.index_mask = kPackets - 1;
  // Each starts with a tag of 1, so that the first is not taken for the end.
  buffer.free_stack = kPackets;
  for (u64 index = 1; index < kPackets; ++index) buffer.headers[index - 1].next = kPackets + index;
}

Hostcall::~Hostcall() = default;

std::span<std::byte> Hostcall::memory() {
  return std::as_writable_bytes(std::span(state_->buffer.get(), 1));
}

void Hostcall::serve(const State::Print& print) {
  using namespace hostcalls;
  Buffer& buffer = *state_->buffer;
  std::vector<u64> ready;
  for (u64 top = std::exchange(buffer.ready_stack, 0); top != 0;
       top = buffer.headers[top % kPackets].next) {
    if (ready.size() == kPackets) refuse("has damaged the buffer that printf uses");
    ready.push_back(top % kPackets);
  }
  std::ranges::reverse(ready);
  for (const u64 index : ready) {
    Header& header = buffer.headers[index];
    if (header.service == kMemoryService) {
      throw MachineError("the CPU device does not provide malloc or new in a kernel");
    }
    if (header.service != kPrintService) {
      throw MachineError("the CPU device lacks hostcall service " + std::to_string(header.service));
    }
    for (const int lane : LanesOf(header.lanes)) {
      state_->take_part(buffer.payloads[index][lane], print);
    }
    header.control &= ~kReady;
  }
}

}  // namespace kbench::emulator
