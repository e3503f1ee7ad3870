#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>

#include <optional>

#include "driver.h"
#include "support/process_tree.h"

namespace kbench::test {

// A real sshd on loopback, with keys, a port and a home folder of its own. kbench is on its PATH.
class SshServer {
 public:
  // Why there can be none on this machine, or nothing.
  static std::string obstacle() {
    if (geteuid() != 0) return "sshd needs root";
    for (const char* program : {"/usr/sbin/sshd", "/usr/bin/ssh", "/usr/bin/ssh-keygen"}) {
      if (access(program, X_OK) != 0) return fmt::format("{} is not installed", program);
    }
    return "";
  }

  SshServer() {
    std::filesystem::create_directories("/run/sshd");
    std::filesystem::create_directory(home_.path() / "bin");
    std::filesystem::create_symlink(KBENCH_EXECUTABLE, home_.path() / "bin/kbench");
    for (const char* key : {"host", "user"}) {
      run_program({"/usr/bin/ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home() / key});
    }
    home_.write("known_hosts", "server " + file_bytes(home() / "host.pub"));
    // Another test may take the port first.
    for (int tries = 0; tries < 5; ++tries) {
      if (listen_on(free_port())) return;
    }
    throw std::runtime_error("sshd did not start:\n" + server_->printed());
  }

  [[nodiscard]] const std::filesystem::path& home() const { return home_.path(); }

  // With this, every host name leads to the server. `stranger` offers it no key.
  [[nodiscard]] Environment environment() const {
    return {{"KBENCH_SSH", "ssh -F '" + (home() / "ssh_config").string() + "'"},
            {"XDG_CACHE_HOME", KBENCH_TEST_CACHE}};
  }

  void install_script(const std::string& name, const std::string& body) const {
    std::filesystem::permissions(home_.write(name, "#!/bin/sh\n" + body + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  // Everything that a login started.
  [[nodiscard]] std::vector<pid_t> processes() const { return processes_with(temporary_); }

  [[nodiscard]] bool is_left_clean() const {
    return eventually([this] { return processes().empty(); }) &&
           std::filesystem::is_empty(temporary_.path());
  }

  // Kills the server's end of each connection, and nothing that a login started.
  void drop_connections() const {
    for (const pid_t pid : descendants_of(server_->pid())) {
      std::string name;
      std::ifstream(fmt::format("/proc/{}/comm", pid)) >> name;
      if (name.starts_with("sshd")) kill(pid, SIGKILL);
    }
  }

 private:
  static constexpr const char* kServerConfig = R"(ListenAddress 127.0.0.1:{1}
HostKey "{0}/host"
AuthorizedKeysFile "{0}/user.pub"
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
SetEnv {2}
)";

  static constexpr const char* kClientConfig = R"(Host stranger
  PubkeyAuthentication no
Host *
  HostName 127.0.0.1
  Port {1}
  HostKeyAlias server
  UserKnownHostsFile "{0}/known_hosts"
  IdentityFile "{0}/user"
  IdentityAgent none
  BatchMode yes
  RequestTTY force
)";

  static int free_port() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool found = bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
    close(probe);
    if (!found) throw std::runtime_error("no free port");
    return ntohs(address.sin_port);
  }

  [[nodiscard]] std::string login_variables() const {
    std::string variables = fmt::format(
        R"("HOME={0}" "PATH={0}/bin:{1}" "TMPDIR={2}" "XDG_CACHE_HOME={3}")", home().string(),
        std::getenv("PATH"), temporary_.path().string(), KBENCH_TEST_CACHE);
    for (const char* name : {"LD_LIBRARY_PATH", "CXX"}) {
      if (const char* value = std::getenv(name))
        variables += fmt::format(" \"{}={}\"", name, value);
    }
    return variables;
  }

  bool listen_on(int port) {
    home_.write("ssh_config", fmt::format(kClientConfig, home().string(), port));
    const std::string config = home_.write(
        "sshd_config", fmt::format(kServerConfig, home().string(), port, login_variables()));
    server_.emplace(Words{"/usr/sbin/sshd", "-D", "-e", "-f", config});
    const auto listens = [this] {
      return server_->printed().find("Server listening") != std::string::npos;
    };
    return eventually([&] { return listens() || !is_running(server_->pid()); }) && listens();
  }

  ScratchFolder home_;
  ScratchFolder temporary_;
  std::optional<Process> server_;
};

}  // namespace kbench::test
