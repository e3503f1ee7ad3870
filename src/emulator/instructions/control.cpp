// Branches, calls, barriers, waits, fences, and the hints that have no effect here.
#include "code/table.h"
#include "launch/launch.h"

namespace kbench::emulator {
namespace control {

constexpr std::size_t kDeepestCalls = 1 << 16;

void nothing(Wave&, const Instruction&) {}

void as_hint(Instruction& instruction, Syntax& syntax, const Isa&) {
  syntax.ignore_modifiers();
  instruction.operand_count = 0;
  instruction.operands = {};
}

template <Role Value>
void with_role(Instruction& instruction, Syntax&, const Isa&) {
  instruction.role = Value;
}

// `detail` becomes the distance in bytes from the next instruction.
void as_branch(Instruction& instruction, Syntax& syntax, const Isa&) {
  instruction.role = Role::branches;
  instruction.detail = i64{static_cast<i16>(syntax.encoding)} * 4;
}

template <class Condition>
void add_branch(Table& table, std::string_view name, Condition) {
  const Execute branch = [](Wave& wave, const Instruction& instruction) {
    if (Condition{}(wave)) wave.next = instruction.target;
  };
  table.add(name, {branch, as_branch});
}

void save_next_address(Wave& wave, const Instruction& instruction) {
  wave.set_scalar(instruction.operands[0], wave.address_of(instruction) + instruction.bytes);
}

void note_call(Wave& wave, const Instruction& instruction) {
  if (wave.calls.size() == kDeepestCalls)
    wave.launch->crash(wave, instruction, "the stack overflowed");
  wave.calls.push_back(&instruction);
  save_next_address(wave, instruction);
}

const Instruction* destination(Wave& wave, const Instruction& instruction, const Operand& address) {
  const Program& program = wave.launch->program;
  const Instruction* found = program.at(wave.scalar(address, Number::u64) - program.object.base());
  if (found == nullptr)
    wave.launch->crash(wave, instruction, "a jump to an address that holds no code");
  return found;
}

void jump(Wave& wave, const Instruction& instruction) {
  wave.next = destination(wave, instruction, instruction.operands[0]);
  if (!wave.calls.empty() && wave.next == wave.calls.back() + 1) wave.calls.pop_back();
}

void call(Wave& wave, const Instruction& instruction) {
  wave.next = destination(wave, instruction, instruction.operands[1]);
  note_call(wave, instruction);
}

void call_near(Wave& wave, const Instruction& instruction) {
  wave.next = instruction.target;
  note_call(wave, instruction);
}

template <Wave::State State>
void become(Wave& wave, const Instruction&) {
  wave.state = State;
}

void trap(Wave& wave, const Instruction& instruction) {
  constexpr u64 kDebugTrap = 3;  // Ignored where no debugger is attached.
  const u64 number = instruction.operands[0].value;
  Rehearsal* const rehearsal = wave.launch->rehearsal;
  if (number == Rehearsal::kIndexTrap && rehearsal != nullptr)
    return rehearsal->check_index(wave, instruction);
  if (number == Rehearsal::kAccessTrap && rehearsal != nullptr)
    return rehearsal->report_access(wave, instruction);
  if (number != kDebugTrap) wave.launch->trap(wave, instruction);
}

void run_off(Wave& wave, const Instruction& instruction) {
  wave.launch->crash(wave, instruction, "it ran past the end of its code");
}

void as_block_barrier(Instruction& instruction, Syntax&, const Isa&) {
  instruction.role = Role::meets;
  if (instruction.operand_count > 0 && static_cast<i16>(instruction.operands[0].value) != -1) {
    throw Unsupported("for a named barrier");
  }
}

// A byte of `detail` for each Counter says how many may still be outstanding, plus one.
constexpr i64 limit(Counter counter, u64 outstanding) {
  return static_cast<i64>((outstanding & 0x3f) + 1) << 8 * static_cast<int>(counter);
}

constexpr i64 lgkm_limit(u64 outstanding) {
  return limit(Counter::lds, outstanding) | limit(Counter::scalar, outstanding);
}

void wait(Wave& wave, const Instruction& instruction) {
  for (const Counter counter : {Counter::load, Counter::store, Counter::lds, Counter::scalar}) {
    const u64 byte = instruction.detail >> 8 * static_cast<int>(counter) & 0xff;
    if (byte != 0) wave.waits.wait(counter, byte - 1);
  }
  if (!wave.order.arriving.empty()) wave.launch->ordering.settle_loads(wave);
}

template <class Limits>
void add_wait(Table& table, std::string_view names, Limits) {
  const Prepare prepare = [](Instruction& instruction, Syntax& syntax, const Isa& isa) {
    if (instruction.operands[0].is_scalar()) throw Unsupported();
    as_hint(instruction, syntax, isa);
    instruction.detail = Limits{}(syntax.encoding & 0xffff);
  };
  table.add(names, {wait, prepare});
}

void add_waits(Table& table) {
  using enum Counter;
  if (is_rdna(table.chip)) {
    add_wait(table, "s_waitcnt", [](u64 n) { return limit(load, n >> 10) | lgkm_limit(n >> 4); });
  } else {
    add_wait(table, "s_waitcnt",
             [](u64 n) { return limit(load, (n & 15) | n >> 14 << 4) | lgkm_limit(n >> 8 & 15); });
  }
  add_wait(table, "s_waitcnt_vmcnt s_wait_loadcnt", [](u64 n) { return limit(load, n); });
  add_wait(table, "s_waitcnt_vscnt s_wait_storecnt", [](u64 n) { return limit(store, n); });
  add_wait(table, "s_waitcnt_lgkmcnt", [](u64 n) { return lgkm_limit(n); });
  add_wait(table, "s_wait_dscnt", [](u64 n) { return limit(lds, n); });
  add_wait(table, "s_wait_kmcnt", [](u64 n) { return limit(scalar, n); });
  add_wait(table, "s_wait_loadcnt_dscnt",
           [](u64 n) { return limit(load, n >> 8) | limit(lds, n); });
  add_wait(table, "s_wait_storecnt_dscnt",
           [](u64 n) { return limit(store, n >> 8) | limit(lds, n); });
  add_wait(table, "s_wait_idle",
           [](u64) { return limit(load, 0) | limit(store, 0) | lgkm_limit(0); });
}

// The two halves of a fence. `detail` says what the row is, and only a device's scope counts.
enum Fence : u8 { kAcquires = 1, kReleases = 2, kHasScope = 4, kCountsAsLoad = 8 };

void fence(Wave& wave, const Instruction& instruction) {
  if ((instruction.detail & kAcquires) != 0) wave.block->order.has_acquired = true;
  if ((instruction.detail & kReleases) != 0) wave.launch->ordering.write_back(wave);
}

void as_fence(Instruction& instruction, Syntax& syntax, const Isa&) {
  if ((instruction.detail & kCountsAsLoad) != 0) instruction.counter = Counter::load;
  const std::string_view scope = syntax.word("scope").value_or("");
  const bool is_for_device = syntax.flag("sc1") || scope == "SCOPE_DEV" || scope == "SCOPE_SYS";
  if ((instruction.detail & kHasScope) != 0 && !is_for_device) instruction.execute = nothing;
  syntax.ignore_modifiers();
}

void add_fences(Table& table) {
  table.add("buffer_wbinvl1 buffer_wbinvl1_vol buffer_invl2",
            {fence, as_fence, kAcquires | kCountsAsLoad});
  table.add("buffer_gl1_inv", {fence, as_fence, kAcquires});
  table.add("buffer_inv global_inv global_wbinv",
            {fence, as_fence, kAcquires | kHasScope | kCountsAsLoad});
  table.add("buffer_wbl2", {fence, as_fence, kReleases | kHasScope | kCountsAsLoad});
}

}  // namespace control

void add_control(Table& table) {
  using namespace control;
  using State = Wave::State;
  add_branch(table, "s_branch", [](Wave&) { return true; });
  add_branch(table, "s_cbranch_scc0", [](Wave& wave) { return !wave.scc; });
  add_branch(table, "s_cbranch_scc1", [](Wave& wave) { return wave.scc; });
  add_branch(table, "s_cbranch_vccz",
             [](Wave& wave) { return (wave.pair(kVcc) & wave.all_lanes()) == 0; });
  add_branch(table, "s_cbranch_vccnz",
             [](Wave& wave) { return (wave.pair(kVcc) & wave.all_lanes()) != 0; });
  add_branch(table, "s_cbranch_execz", [](Wave& wave) { return wave.exec() == 0; });
  add_branch(table, "s_cbranch_execnz", [](Wave& wave) { return wave.exec() != 0; });
  table.add("s_getpc_b64", {save_next_address});
  table.add("s_setpc_b64", {jump, with_role<Role::leaves>});
  table.add("s_swappc_b64", {call, with_role<Role::leaves>});
  table.add("s_call_b64", {call_near, as_branch});
  table.add("s_endpgm s_endpgm_saved", {become<State::ended>, with_role<Role::leaves>});
  table.add("s_trap s_sethalt s_setkill", {trap});
  table.add("s_code_end", {run_off, with_role<Role::leaves>});

  // gfx12 splits a barrier in two. Here a wave arrives when it waits.
  table.add("s_barrier s_barrier_wait", {become<State::at_barrier>, as_block_barrier});
  table.add("s_barrier_signal", {nothing, as_block_barrier});
  table.add("s_sleep s_sleep_var",
            {[](Wave& wave, const Instruction&) { wave.launch->sleep(wave); }});
  add_waits(table);
  add_fences(table);

  table.add(
      "s_nop s_clause s_delay_alu s_wait_alu s_waitcnt_depctr s_waitcnt_expcnt s_wait_expcnt "
      "s_wait_samplecnt s_wait_bvhcnt s_wait_event s_setprio s_wakeup s_sendmsg s_ttracedata "
      "s_ttracedata_imm s_incperflevel s_decperflevel s_icache_inv s_inst_prefetch "
      "s_set_inst_prefetch_distance s_prefetch_inst s_prefetch_inst_pc_rel s_prefetch_data "
      "s_prefetch_data_pc_rel s_buffer_prefetch_data s_version s_singleuse_vdst s_dcache_inv "
      "s_dcache_inv_vol s_dcache_wb s_dcache_wb_vol s_gl1_inv buffer_gl0_inv global_wb",
      {nothing, as_hint});
}

}  // namespace kbench::emulator
