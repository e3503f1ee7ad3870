#include "deeds.h"
#include "kbench/core/files.h"
#include "kbench/process/child_group.h"
#include "support/process_tree.h"

namespace kbench::test {
namespace {

constexpr const char* kDeedModule = R"(import os, sys, time, torch
warmed = 0
def warm_up():
    global warmed
    warmed += 1
def main(connection):
    scope = {**globals(), "connection": connection, "value": "done"}
    try:
        exec(compile(connection.receive()["deed"], "/work/model.py", "exec"), scope)
    except (OSError, MemoryError) as error:
        scope["value"] = type(error).__name__
    connection.send({"value": str(scope["value"])})
)";

// Starting Python is slow, so each test does many things.
class PythonSandbox : public testing::Test {
 protected:
  void SetUp() override {
    if (access(KBENCH_TORCH_PYTHON, X_OK) != 0) GTEST_SKIP() << "no Python with PyTorch";
    setenv("KBENCH_TEST_SECRET", "1", 1);
    server_ = PythonServer::start("", "");
    write_atomically(server_ / "deed.py", kDeedModule);
  }
  void TearDown() override { PythonServer::stop(); }

  HostProcess begin(const std::string& deed, const HostLimits& limits = {}) {
    HostProcess process = HostProcess::python(server_, "deed", limits);
    process.send({{"deed", deed}});
    return process;
  }

  std::string python_deed(const std::string& deed, const HostLimits& limits = {}) {
    HostProcess process = begin(deed, limits);
    return ending_of(process);
  }

  static constexpr const char* kSpin = "connection.send({'id': os.getpid()})\nwhile True: pass";
  std::filesystem::path server_;
};

TEST_F(PythonSandbox, AllowsWhatModulesDoAndNoMore) {
  const ScratchFolder folder;
  folder.write("neighbour.py", "answer = 42");
  const std::string here = fmt::format("'{}'", folder.path().string());
  const ChildGroup bystander([](int) { pause(); });
  const std::vector<std::pair<std::string, std::string>> deeds{
      {"sys.path.append(" + here + "); from neighbour import answer as value", "42"},
      {"import decimal, sqlite3, torch.fx, torch.utils.cpp_extension", "done"},
      {"value = torch.nn.Conv2d(2, 3, 1)(torch.rand(1, 2, 9, 9)).numel()", "243"},
      {"torch.set_num_threads(2); value = int(torch.ones(1 << 20).sum())", "1048576"},
      {"value = torch.cuda.is_available(), torch.cuda.device_count()", "(False, 0)"},
      {"os.environ['A'] = 'b'; os.makedirs(" + here + " + '/a/b', exist_ok=True)", "done"},
      {"import getpass, tempfile; tempfile.mkdtemp(); getpass.getuser()", "done"},
      {"print('quiet', file=open(os.devnull, 'w'), flush=True)", "done"},
      {"from concurrent.futures import *; value = ThreadPoolExecutor().submit(abs, -5).result()",
       "5"},
      {"torch.left_behind = 1", "done"},
      {"value = hasattr(torch, 'left_behind'), warmed", "(False, 1)"},
      {"value = os.getenv('KBENCH_TEST_SECRET')", "None"},
      {"value = [f for f in os.listdir('/proc/self/fd')"
       " if 'socket' in os.path.realpath('/proc/self/fd/' + f)]",
       "['3']"},
      {"open(" + here + " + '/new', 'w')", "to write a file"},
      {"import socket; socket.socket(socket.AF_UNIX)", "to open a socket"},
      {"import subprocess; subprocess.run(['true'])", "to start a process"},
      {"os.system('true')", "to start a process"},
      {fmt::format("os.kill({}, 15)", bystander.id()), "to send a signal"},
      {fmt::format("open('/proc/{}/environ')", bystander.id()), "PermissionError"},
      {"import ctypes; ctypes.string_at(0)", "signal 11"},
      {"os._exit(4)", "crashed: the host code ended with exit code 4"},
      {"os.write(3, b'nonsense\\n')",
       "crashed: the host code sent kbench a line that is no message"}};
  for (const auto& [deed, words] : deeds) {
    EXPECT_THAT(python_deed(deed), testing::HasSubstr(words)) << deed;
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

  HostProcess process = begin("print('first')\nimport socket\nsocket.socket(socket.AF_UNIX)");
  const nlohmann::json fault = process.receive();
  EXPECT_EQ(fault.at("file"), "/work/model.py");
  EXPECT_EQ(fault.at("line"), 3);
  EXPECT_EQ(process.take_output(), "first\n");

  EXPECT_EQ(python_deed("bytearray(100 << 20)", {.bytes = 64 << 20}), "MemoryError");
  for (const char* deed : {"while True: pass", "time.sleep(100)"}) {
    EXPECT_THAT(python_deed(deed, {.seconds = 0.2}), testing::StartsWith("timeout")) << deed;
  }
  EXPECT_THROW(HostProcess::python(server_, "no_such_module", {}), MachineError);
}

TEST_F(PythonSandbox, LeavesNothingBehindAndOutlivesAKill) {
  pid_t child = begin(kSpin).receive().at("id");
  EXPECT_TRUE(eventually([&] { return !is_running(child); }));

  ChildGroup worker([&](int socket) {
    HostProcess process = begin(kSpin, {.seconds = 1000});
    dprintf(socket, "%d\n", process.receive().at("id").get<int>());
    pause();
  });
  child = std::stoi(worker.channel().await_line().value_or(""));
  worker.stop();
  EXPECT_TRUE(eventually([&] { return !is_running(child); }));

  HostProcess orphan = begin("connection.send({'id': os.getppid()}); time.sleep(100)");
  const pid_t python = orphan.receive().at("id");
  kill(python, SIGKILL);
  EXPECT_THROW(orphan.receive(), ProcessKilled);
  ASSERT_TRUE(eventually([&] { return !is_running(python); }));
  EXPECT_EQ(PythonServer::start("", ""), server_);
  EXPECT_EQ(python_deed("pass"), "done");

  PythonServer::stop();
  EXPECT_THAT(descendants_of(getpid()), testing::IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(server_));
}

TEST(PythonServer, EndsWithKbenchEvenBehindAScript) {
  if (access(KBENCH_TORCH_PYTHON, X_OK) != 0) GTEST_SKIP() << "no Python with PyTorch";
  const ScratchFolder folder;
  const std::string script =
      folder.write("python", fmt::format("#!/bin/sh\n'{}' \"$@\"\nexit\n", KBENCH_TORCH_PYTHON));
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  const std::filesystem::path deep = folder.path() / std::string(120, 'd');  // For a socket's name.
  std::filesystem::create_directory(deep);
  ChildGroup owner([&](int socket) {
    setenv("TMPDIR", deep.c_str(), 1);
    const std::filesystem::path server = PythonServer::start(script, "");
    write_atomically(server / "deed.py", kDeedModule);
    HostProcess process = HostProcess::python(server, "deed", {});
    process.send({{"deed", "value = os.getppid()"}});
    dprintf(socket, "%s\n", ending_of(process).c_str());
    pause();
  });
  const pid_t python = std::stoi(owner.channel().await_line().value_or(""));
  owner.stop();
  EXPECT_TRUE(eventually([&] { return !is_running(python); }));
  EXPECT_TRUE(std::filesystem::is_empty(deep));
}

TEST(PythonServer, NamesAPythonThatCannotRun) {
  const ScratchFolder folder;
  const std::filesystem::path server = PythonServer::start(folder.path() / "absent");
  EXPECT_THAT([&] { HostProcess::python(server, "deed", {}); },
              testing::ThrowsMessage<MachineError>(testing::HasSubstr("absent: cannot run it")));
  PythonServer::stop();
}

}  // namespace
}  // namespace kbench::test
