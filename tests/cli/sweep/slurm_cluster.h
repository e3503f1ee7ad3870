#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <sched.h>

#include <array>
#include <list>

#include "driver.h"

namespace kbench::test {

// Real Slurm on loopback: a controller and two nodes, with a key, ports and folders of their own.
class SlurmCluster {
 public:
  // Why there can be none on this machine, or nothing.
  static std::string obstacle() {
    if (geteuid() != 0) return "Slurm's servers need root";
    for (const char* program :
         {"/usr/sbin/munged", "/usr/sbin/slurmctld", "/usr/sbin/slurmd", "/usr/bin/sbatch"}) {
      if (access(program, X_OK) != 0) return fmt::format("{} is not installed", program);
    }
    // The servers listen on the address of the host's name.
    if (!host_is_loopback() && unshare(CLONE_NEWUTS) == 0) {
      const std::string_view name = "localhost";
      if (sethostname(name.data(), name.size()) != 0) return "the host's name cannot be changed";
    }
    return host_is_loopback() ? "" : "the host's name is not a loopback address";
  }

  SlurmCluster() {
    const std::string home = folder_.path();
    const std::string key = folder_.write("munge.key", random_key());
    std::filesystem::permissions(key, std::filesystem::perms::owner_read);
    start({"/usr/sbin/munged", "--foreground", "--force", "--key-file=" + key,
           "--socket=" + home + "/munge", "--pid-file=" + home + "/munge.pid",
           "--seed-file=" + home + "/munge.seed", "--origin=127.0.0.1"});
    await([&] { return std::filesystem::exists(home + "/munge"); });

    const std::array<int, 3> ports = free_ports();
    folder_.write("slurm.conf", fmt::format(kConfig, home, ports[0], ports[1], ports[2]));
    start({"/usr/sbin/slurmctld", "-D"});
    await([&] { return ask({"scontrol", "ping"}).find("UP") != std::string::npos; });
    for (const char* node : {"n1", "n2"}) start({"/usr/sbin/slurmd", "-D", "-N", node});
    await([&] { return ask({"sinfo", "--noheader", "--format=%D %t"}) == "2 idle\n"; });
  }
  SlurmCluster(const SlurmCluster&) = delete;
  SlurmCluster& operator=(const SlurmCluster&) = delete;

  // A job would outlive its node's server.
  ~SlurmCluster() {
    try {
      ask({"scancel", "--partition=main"});
      EXPECT_TRUE(empties());
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }

  [[nodiscard]] Environment environment() const {
    return {{"SLURM_CONF", folder_.path() / "slurm.conf"}, {"XDG_CACHE_HOME", KBENCH_TEST_CACHE}};
  }

  // Runs one of Slurm's commands, and gives its output. NOLINTNEXTLINE(modernize-use-nodiscard)
  std::string ask(Words command) const {
    command[0].insert(0, "/usr/bin/");
    return run_program(std::move(command), environment()).out;
  }

  [[nodiscard]] bool empties() const {
    return eventually([this] {
      usleep(100000);
      return ask({"squeue", "--noheader"}).empty();
    });
  }

 private:
  static constexpr const char* kConfig = R"(ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={1}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={0}/munge
SlurmUser=root
StateSaveLocation={0}/state
SlurmdSpoolDir={0}/spool-%n
SlurmctldPidFile={0}/slurmctld.pid
SlurmdPidFile={0}/slurmd-%n.pid
SlurmctldLogFile={0}/slurmctld.log
SlurmdLogFile={0}/slurmd-%n.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port={2} CPUs=2
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port={3} CPUs=2
PartitionName=main Nodes=n1,n2
)";

  static bool host_is_loopback() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    const hostent* host = gethostbyname(name.data());
    if (host == nullptr) return false;
    for (char** address = host->h_addr_list; *address != nullptr; ++address) {
      if (**address != IN_LOOPBACKNET) return false;
    }
    return true;
  }

  static std::string random_key() {
    std::string key(128, '\0');
    if (getentropy(key.data(), key.size()) != 0) throw std::runtime_error("no random bytes");
    return key;
  }

  static std::array<int, 3> free_ports() {
    std::array<int, 3> sockets{};
    std::array<int, 3> ports{};
    for (std::size_t i = 0; i < ports.size(); ++i) {
      sockets[i] = socket(AF_INET, SOCK_STREAM, 0);
      sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
      socklen_t size = sizeof(address);
      auto* generic = reinterpret_cast<sockaddr*>(&address);
      if (bind(sockets[i], generic, size) != 0 || getsockname(sockets[i], generic, &size) != 0) {
        throw std::runtime_error("no free port");
      }
      ports[i] = ntohs(address.sin_port);
    }
    for (const int one : sockets) close(one);
    return ports;
  }

  void start(Words command) { servers_.emplace_back(std::move(command), environment()); }

  template <class Condition>
  void await(Condition condition) const {
    if (eventually(condition)) return;
    std::string logs;
    for (const Process& server : servers_) logs += server.printed();
    throw std::runtime_error("Slurm did not start:\n" + logs);
  }

  ScratchFolder folder_;
  std::list<Process> servers_;
};

}  // namespace kbench::test
